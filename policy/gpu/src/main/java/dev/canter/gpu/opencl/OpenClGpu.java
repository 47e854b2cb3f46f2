package dev.canter.gpu.opencl;

import dev.canter.gpu.runtime.CommandQueue;
import dev.canter.gpu.runtime.Gpu;
import dev.canter.gpu.runtime.GpuException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;

/** An OpenCL context on one device, with the built kernels. */
final class OpenClGpu implements Gpu {
    private final OpenClLibrary cl;
    private final OpenClDevice device;
    private final long context;
    private final long program;

    /** Maps and unmaps pinned memory, which OpenCL does only through a queue. */
    private final long mappingQueue;

    OpenClGpu(OpenClDevice device) {
        this.device = device;
        cl = device.cl();
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment devices = arena.allocateFrom(ValueLayout.JAVA_LONG, device.id());
            context = cl.create(OpenClApi.CREATE_CONTEXT, 0, 1, devices, 0, 0);
        }
        try {
            program = new OpenClProgram(cl, device, context).build();
            mappingQueue = createQueue();
        } catch (GpuException e) {
            cl.release(OpenClApi.RELEASE_CONTEXT, context);
            throw e;
        }
    }

    @Override
    public long freeBytes() {
        return device.memoryBytes();
    }

    @Override
    public long maxBufferBytes() {
        return device.number(OpenClApi.CL_DEVICE_MAX_MEM_ALLOC_SIZE);
    }

    @Override
    public long allocate(long bytes) {
        return cl.create(OpenClApi.CREATE_BUFFER, context, OpenClApi.CL_MEM_READ_WRITE, bytes, 0);
    }

    @Override
    public void free(long handle) {
        cl.release(OpenClApi.RELEASE_MEM_OBJECT, handle);
    }

    /** OpenCL has no call for this. Drivers pin the memory of a buffer that they allocate on the host and map. */
    @Override
    @SuppressWarnings("restricted")
    public MemorySegment allocatePinned(long bytes, Arena arena) {
        long buffer = cl.create(OpenClApi.CREATE_BUFFER, context, OpenClApi.CL_MEM_ALLOC_HOST_PTR, bytes, 0);
        int access = OpenClApi.CL_MAP_READ | OpenClApi.CL_MAP_WRITE;
        long address = cl.create(
                OpenClApi.ENQUEUE_MAP_BUFFER, mappingQueue, buffer, /* blocking */ 1, access, 0, bytes, 0, 0, 0);
        return MemorySegment.ofAddress(address).reinterpret(bytes, arena, _ -> {
            cl.release(OpenClApi.ENQUEUE_UNMAP_MEM_OBJECT, mappingQueue, buffer, address, 0, 0, 0);
            cl.release(OpenClApi.FINISH, mappingQueue);
            free(buffer);
        });
    }

    @Override
    public CommandQueue newQueue() {
        return new OpenClQueue(cl, createQueue(), program);
    }

    private long createQueue() {
        return cl.create(OpenClApi.CREATE_COMMAND_QUEUE, context, device.id(), 0);
    }

    @Override
    public void close() {
        cl.release(OpenClApi.RELEASE_COMMAND_QUEUE, mappingQueue);
        cl.release(OpenClApi.RELEASE_PROGRAM, program);
        cl.release(OpenClApi.RELEASE_CONTEXT, context);
    }
}
