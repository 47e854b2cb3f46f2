package dev.canter.gpu.cuda;

import dev.canter.common.BadInputException;
import dev.canter.gpu.runtime.CommandQueue;
import dev.canter.gpu.runtime.ConvolutionShape;
import dev.canter.gpu.runtime.Gpu;
import dev.canter.gpu.runtime.GpuException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import org.jspecify.annotations.Nullable;

/** A CUDA context on one device, with the loaded kernels. */
final class CudaGpu implements Gpu {
    private final CudaContext context;
    private final CudaToolkit toolkit;
    private final boolean tf32;
    private final long module;

    // These two are used only under the context's lock. The handle only answers which shapes cuDNN supports.
    private @Nullable CudnnHandle planner;
    private boolean closed;

    /** Takes over the context. {@code kernels} is a cubin, or PTX with its final zero. */
    CudaGpu(CudaContext context, CudaToolkit toolkit, byte[] kernels, boolean tf32) {
        this.context = context;
        this.toolkit = toolkit;
        this.tf32 = tf32;
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment image = arena.allocate(kernels.length, 16).copyFrom(MemorySegment.ofArray(kernels));
            module = context.exclusively(driver -> driver.get(CudaApi.MODULE_LOAD_DATA, CudaLibrary.RESULT, image));
        } catch (GpuException e) {
            context.close();
            throw e;
        }
    }

    @Override
    public long freeBytes() {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment total = arena.allocate(ValueLayout.JAVA_LONG);
            return context.exclusively(driver -> driver.get(CudaApi.MEM_GET_INFO, CudaLibrary.RESULT, total));
        }
    }

    @Override
    public long maxBufferBytes() {
        return Long.MAX_VALUE;
    }

    @Override
    public long libraryBytes() {
        return CublasHandle.WORKSPACE_BYTES + CudnnHandle.WORKSPACE_BYTES;
    }

    @Override
    public long allocate(long bytes) {
        return context.allocate(bytes);
    }

    @Override
    public void free(long handle) {
        context.free(handle);
    }

    @Override
    @SuppressWarnings("restricted")
    public MemorySegment allocatePinned(long bytes, Arena arena) {
        long address = context.exclusively(driver -> driver.get(CudaApi.MEM_ALLOC_HOST, CudaLibrary.RESULT, bytes));
        return MemorySegment.ofAddress(address)
                .reinterpret(
                        bytes, arena, _ -> context.release(driver -> driver.release(CudaApi.MEM_FREE_HOST, address)));
    }

    @Override
    public CommandQueue newQueue() {
        return new CudaQueue(context, module, toolkit, tf32);
    }

    /** Throws {@link BadInputException} with the remedy if cuBLAS is missing. */
    @Override
    public boolean hasLibraryProduct() {
        var _ = context.exclusively(_ -> toolkit.load(ToolkitLibrary.CUBLAS));
        return true;
    }

    /** Throws {@link BadInputException} with the remedy if cuDNN is missing, or does not run on this device. */
    @Override
    public boolean hasLibraryConvolution(ConvolutionShape shape) {
        return context.exclusively(_ -> planner().supports(shape));
    }

    private CudnnHandle planner() {
        try {
            if (planner == null) planner = new CudnnHandle(toolkit.load(ToolkitLibrary.CUDNN), tf32);
            return planner;
        } catch (GpuException e) {
            throw new BadInputException(
                    toolkit.describe(ToolkitLibrary.CUDNN) + " does not start: " + e.getMessage()
                            + "; free some of the device's memory, or give another cuDNN's folder in "
                            + LibraryFolders.VARIABLE,
                    e);
        }
    }

    @Override
    public void close() {
        context.release(driver -> {
            // A second release would take the context away from others who have opened the device.
            if (closed) return;
            closed = true;
            if (planner != null) planner.close();
            driver.release(CudaApi.MODULE_UNLOAD, module);
            context.close();
        });
    }
}
