package dev.canter.gpu.opencl;

import dev.canter.gpu.runtime.Command;
import dev.canter.gpu.runtime.CommandQueue;
import dev.canter.gpu.runtime.DeviceBuffer;
import dev.canter.gpu.runtime.Gpu;
import dev.canter.gpu.runtime.Grid;
import dev.canter.gpu.runtime.NativeFunction;
import dev.canter.gpu.runtime.SharedLibrary;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * An in-order OpenCL queue. Each prepared launch has a kernel object of its own, whose arguments are set once, so that
 * queueing it is a single call.
 */
final class OpenClQueue implements CommandQueue {
    /** One native call with its arguments, and the name under which its failure is reported. */
    @SuppressWarnings("ArrayRecordComponent") // the array is passed as it is, so that a call allocates nothing
    private record Call(String name, NativeFunction function, long[] arguments) {
        Call(NativeFunction function, Object... arguments) {
            this(function.name(), function, SharedLibrary.pack(arguments));
        }
    }

    private final OpenClLibrary cl;
    private final long queue;
    private final long program;
    private final Arena arena = Arena.ofShared();
    private final MemorySegment zero = arena.allocate(ValueLayout.JAVA_INT);
    private final MemorySegment groupSize = arena.allocateFrom(ValueLayout.JAVA_LONG, Gpu.GROUP_SIZE, 1, 1);
    private final List<Long> kernels = new ArrayList<>();
    private final Call finish;

    OpenClQueue(OpenClLibrary cl, long queue, long program) {
        this.cl = cl;
        this.queue = queue;
        this.program = program;
        finish = new Call(OpenClApi.FINISH, queue);
    }

    @Override
    public void enqueue(Command.Transfer transfer) {
        run(callFor(transfer));
    }

    @Override
    public Runnable prepare(List<Command> commands) {
        // Without the flush, a driver may hold the commands back until the next wait.
        Call[] calls = Stream.concat(commands.stream().map(this::callFor), Stream.of(new Call(OpenClApi.FLUSH, queue)))
                .toArray(Call[]::new);
        return () -> {
            for (Call call : calls) run(call);
        };
    }

    private Call callFor(Command command) {
        return switch (command) {
            case Command.Upload(var from, var to, var offset) -> copy(OpenClApi.ENQUEUE_WRITE_BUFFER, to, offset, from);
            case Command.Download(var from, var offset, var to) ->
                copy(OpenClApi.ENQUEUE_READ_BUFFER, from, offset, to);
            case Command.Clear(var buffer) ->
                new Call(
                        OpenClApi.ENQUEUE_FILL_BUFFER,
                        queue,
                        buffer.handle(),
                        zero,
                        zero.byteSize(),
                        0,
                        buffer.bytes(),
                        0,
                        0,
                        0);
            case Command.Launch launch -> callFor(launch);
            case Command.LibraryProduct _, Command.LibraryConvolution _ ->
                throw new IllegalArgumentException("OpenCL has no library for " + command);
        };
    }

    private Call copy(NativeFunction function, DeviceBuffer buffer, long offset, MemorySegment host) {
        return new Call(function, queue, buffer.handle(), /* blocking */ 0, offset, host.byteSize(), host, 0, 0, 0);
    }

    private Call callFor(Command.Launch launch) {
        long kernel = cl.create(OpenClApi.CREATE_KERNEL, program, arena.allocateFrom(launch.kernel()));
        kernels.add(kernel);
        for (int i = 0; i < launch.arguments().size(); i++) {
            MemorySegment value = launch.argumentIn(arena, i);
            cl.call(OpenClApi.SET_KERNEL_ARG, kernel, i, value.byteSize(), value);
        }
        Grid grid = launch.grid();
        MemorySegment threads =
                arena.allocateFrom(ValueLayout.JAVA_LONG, (long) grid.x() * Gpu.GROUP_SIZE, grid.y(), grid.z());
        NativeFunction function = OpenClApi.ENQUEUE_ND_RANGE_KERNEL;
        return new Call(
                function.name() + " of " + launch.kernel(),
                function,
                SharedLibrary.pack(queue, kernel, 3, 0, threads, groupSize, 0, 0, 0));
    }

    private void run(Call call) {
        OpenClLibrary.check(call.name, cl.library().invoke(call.function, call.arguments));
    }

    @Override
    public void finish() {
        run(finish);
    }

    @Override
    public void close() {
        cl.release(OpenClApi.FINISH, queue);
        kernels.forEach(kernel -> cl.release(OpenClApi.RELEASE_KERNEL, kernel));
        cl.release(OpenClApi.RELEASE_COMMAND_QUEUE, queue);
        arena.close();
    }
}
