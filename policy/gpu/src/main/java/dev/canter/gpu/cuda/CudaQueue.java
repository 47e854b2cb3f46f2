package dev.canter.gpu.cuda;

import dev.canter.gpu.runtime.Command;
import dev.canter.gpu.runtime.CommandQueue;
import dev.canter.gpu.runtime.Gpu;
import dev.canter.gpu.runtime.Grid;
import dev.canter.gpu.runtime.SharedLibrary;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.ArrayList;
import java.util.List;

/** A CUDA stream. Each prepared list of commands is captured as a graph, so that queueing it is a single call. */
final class CudaQueue implements CommandQueue {
    private final CudaContext context;
    private final long module;
    private final long stream;
    private final long[] streamArgument;
    private final LibraryCalls libraries;
    private final List<Long> graphs = new ArrayList<>();

    CudaQueue(CudaContext context, long module, CudaToolkit toolkit, boolean tf32) {
        this.context = context;
        this.module = module;
        // A blocking stream would wait for the default one, and any use of that would fail a capture.
        stream = context.exclusively(
                driver -> driver.get(CudaApi.STREAM_CREATE, CudaLibrary.RESULT, CudaApi.CU_STREAM_NON_BLOCKING));
        streamArgument = new long[] {stream};
        libraries = new LibraryCalls(context, toolkit, stream, tf32);
    }

    @Override
    public void enqueue(Command.Transfer transfer) {
        CudaLibrary driver = context.current();
        switch (transfer) {
            case Command.Upload(var from, var to, var offset) ->
                driver.call(CudaApi.MEMCPY_TO_DEVICE, to.handle() + offset, from, from.byteSize(), stream);
            case Command.Download(var from, var offset, var to) ->
                driver.call(CudaApi.MEMCPY_TO_HOST, to, from.handle() + offset, to.byteSize(), stream);
            case Command.Clear(var buffer) ->
                driver.call(CudaApi.MEMSET, buffer.handle(), 0, buffer.bytes() / Integer.BYTES, stream);
        }
    }

    @Override
    public Runnable prepare(List<Command> commands) {
        long[] launch = SharedLibrary.pack(context.exclusively(driver -> instantiate(driver, commands)), stream);
        return () -> context.current().invoke(CudaApi.GRAPH_LAUNCH, launch);
    }

    private long instantiate(CudaLibrary driver, List<Command> commands) {
        long graph = capture(
                driver,
                commands.stream().map(command -> callFor(driver, command)).toList());
        try {
            graphs.add(driver.get(CudaApi.GRAPH_INSTANTIATE, CudaLibrary.RESULT, graph, 0));
            return graphs.getLast();
        } finally {
            driver.release(CudaApi.GRAPH_DESTROY, graph);
        }
    }

    private long capture(CudaLibrary driver, List<Runnable> calls) {
        // The global mode would forbid other threads to wait for their streams meanwhile, and the thread-local mode
        // would forbid a library to allocate something for itself.
        driver.call(CudaApi.STREAM_BEGIN_CAPTURE, stream, CudaApi.CU_STREAM_CAPTURE_MODE_RELAXED);
        try {
            calls.forEach(Runnable::run);
        } catch (RuntimeException e) {
            abandonCapture(driver);
            throw e;
        }
        return driver.get(CudaApi.STREAM_END_CAPTURE, stream, CudaLibrary.RESULT);
    }

    /** A stream that is left capturing can be neither waited for nor used. */
    private void abandonCapture(CudaLibrary driver) {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment result = arena.allocate(ValueLayout.JAVA_LONG);
            driver.release(CudaApi.STREAM_END_CAPTURE, stream, result);
            long graph = result.get(ValueLayout.JAVA_LONG, 0);
            if (graph != 0) driver.release(CudaApi.GRAPH_DESTROY, graph);
        }
    }

    /** Returns the call that queues a command. All that it needs is loaded and allocated here, before the capture. */
    private Runnable callFor(CudaLibrary driver, Command command) {
        return switch (command) {
            case Command.Transfer transfer -> () -> enqueue(transfer);
            case Command.Launch launch -> {
                long function = function(driver, launch.kernel());
                yield () -> launch(driver, function, launch);
            }
            case Command.LibraryProduct product -> warmedUp(() -> libraries.multiply(product));
            case Command.LibraryConvolution convolution -> warmedUp(() -> libraries.convolve(convolution));
        };
    }

    /** The libraries load, compile and allocate at their first call of each shape, and a capture cannot hold that. */
    private static Runnable warmedUp(Runnable call) {
        call.run();
        return call;
    }

    private long function(CudaLibrary driver, String kernel) {
        try (Arena arena = Arena.ofConfined()) {
            return driver.get(CudaApi.MODULE_GET_FUNCTION, CudaLibrary.RESULT, module, arena.allocateFrom(kernel));
        }
    }

    private void launch(CudaLibrary driver, long function, Command.Launch launch) {
        // The driver copies the arguments during the call.
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment arguments =
                    arena.allocate(ValueLayout.ADDRESS, launch.arguments().size());
            for (int i = 0; i < launch.arguments().size(); i++) {
                arguments.setAtIndex(ValueLayout.ADDRESS, i, launch.argumentIn(arena, i));
            }
            Grid grid = launch.grid();
            long status = driver.library()
                    .call(
                            CudaApi.LAUNCH_KERNEL,
                            function,
                            grid.x(),
                            grid.y(),
                            grid.z(),
                            Gpu.GROUP_SIZE,
                            1,
                            1,
                            0,
                            stream,
                            arguments,
                            0);
            driver.check(CudaApi.LAUNCH_KERNEL.name() + " of " + launch.kernel(), status);
        }
    }

    @Override
    public void finish() {
        context.current().invoke(CudaApi.STREAM_SYNCHRONIZE, streamArgument);
    }

    @Override
    public void close() {
        context.release(driver -> {
            driver.release(CudaApi.STREAM_SYNCHRONIZE, stream);
            graphs.forEach(graph -> driver.release(CudaApi.GRAPH_EXEC_DESTROY, graph));
            libraries.close();
            driver.release(CudaApi.STREAM_DESTROY, stream);
        });
    }
}
