package dev.canter.gpu.cuda;

import dev.canter.common.BadInputException;
import dev.canter.common.internal.Failures;
import dev.canter.gpu.runtime.GpuException;
import dev.canter.gpu.runtime.KernelCache;
import dev.canter.gpu.runtime.KernelSource;
import dev.canter.gpu.runtime.NativeFunction;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.stream.IntStream;

/** NVIDIA's run-time compiler. It needs no driver. */
record Nvrtc(CudaLibrary nvrtc) {
    /** The compiler recurses deeply and expects the stack of a main thread, which is far larger than Java's. */
    private static final long STACK_BYTES = 64 << 20;

    /** What a compilation gives. {@code cubin} is empty for a virtual architecture. */
    @SuppressWarnings("ArrayRecordComponent")
    record Compiled(byte[] cubin, byte[] ptx, String log) {}

    String version() {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment minor = arena.allocate(ValueLayout.JAVA_INT);
            return nvrtc.get(NvrtcApi.VERSION, CudaLibrary.RESULT, minor) + "." + minor.get(ValueLayout.JAVA_INT, 0);
        }
    }

    /** Canter's kernels in a form that the driver loads on a device of this architecture, from the cache if it can. */
    byte[] kernelsFor(int architecture) {
        String source = KernelSource.text();
        String option = targetOption(architecture);
        var cache = new KernelCache(source, option, "NVRTC " + version());
        return cache.read().orElseGet(() -> {
            Compiled compiled = compile(source, List.of(option));
            byte[] image = compiled.cubin.length > 0 ? compiled.cubin : compiled.ptx;
            var _ = cache.write(image);
            return image;
        });
    }

    /** Asks for machine code; or, for a device that this NVRTC does not know, for PTX that the driver translates. */
    String targetOption(int architecture) {
        int nearest = IntStream.of(architectures())
                .filter(known -> known <= architecture)
                .max()
                .orElseThrow(() -> new BadInputException(
                        "the GPU (sm_" + architecture + ") is too old for NVRTC " + version() + "; try device=opencl"));
        return "--gpu-architecture=" + (nearest == architecture ? "sm_" : "compute_") + nearest;
    }

    int[] architectures() {
        try (Arena arena = Arena.ofConfined()) {
            long count = nvrtc.get(NvrtcApi.GET_NUM_SUPPORTED_ARCHS, CudaLibrary.RESULT);
            MemorySegment architectures = arena.allocate(ValueLayout.JAVA_INT, count);
            nvrtc.call(NvrtcApi.GET_SUPPORTED_ARCHS, architectures);
            return architectures.toArray(ValueLayout.JAVA_INT);
        }
    }

    /** Without options that say otherwise, divisions and roots are exact and denormal numbers are kept. */
    Compiled compile(String source, List<String> options) {
        Executor onLargeStack = task -> Thread.ofPlatform()
                .name("nvrtc")
                .daemon()
                .stackSize(STACK_BYTES)
                .start(task);
        try {
            return CompletableFuture.supplyAsync(() -> compileHere(source, options), onLargeStack)
                    .join();
        } catch (CompletionException e) {
            throw Failures.unchecked(Objects.requireNonNull(e.getCause()));
        }
    }

    private Compiled compileHere(String source, List<String> options) {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment texts = arena.allocate(ValueLayout.ADDRESS, options.size());
            for (int i = 0; i < options.size(); i++) {
                texts.setAtIndex(ValueLayout.ADDRESS, i, arena.allocateFrom(options.get(i)));
            }
            long program =
                    nvrtc.get(NvrtcApi.CREATE_PROGRAM, CudaLibrary.RESULT, arena.allocateFrom(source), 0, 0, 0, 0);
            try {
                long status = nvrtc.library().call(NvrtcApi.COMPILE_PROGRAM, program, options.size(), texts);
                byte[] logged = read(program, NvrtcApi.GET_LOG_SIZE, NvrtcApi.GET_LOG);
                String log = new String(logged, StandardCharsets.UTF_8).replace("\0", "");
                if (status != 0) {
                    throw new GpuException(
                            NvrtcApi.COMPILE_PROGRAM.name(), nvrtc.errorName().apply(status) + "\n" + log);
                }
                return new Compiled(
                        read(program, NvrtcApi.GET_CUBIN_SIZE, NvrtcApi.GET_CUBIN),
                        read(program, NvrtcApi.GET_PTX_SIZE, NvrtcApi.GET_PTX),
                        log);
            } finally {
                nvrtc.release(NvrtcApi.DESTROY_PROGRAM, arena.allocateFrom(ValueLayout.JAVA_LONG, program));
            }
        }
    }

    /** One product of a compilation. A text includes its final zero. */
    private byte[] read(long program, NativeFunction sizeOf, NativeFunction contentOf) {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment content = arena.allocate(nvrtc.get(sizeOf, program, CudaLibrary.RESULT));
            if (content.byteSize() > 0) nvrtc.call(contentOf, program, content);
            return content.toArray(ValueLayout.JAVA_BYTE);
        }
    }
}
