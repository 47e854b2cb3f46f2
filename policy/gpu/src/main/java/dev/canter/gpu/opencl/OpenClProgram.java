package dev.canter.gpu.opencl;

import dev.canter.gpu.runtime.GpuException;
import dev.canter.gpu.runtime.KernelCache;
import dev.canter.gpu.runtime.KernelSource;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.OptionalLong;

/** Builds Canter's kernels for one OpenCL device, from the cache if it can. */
record OpenClProgram(OpenClLibrary cl, OpenClDevice device, long context) {
    private static final String OPTIONS = "-cl-std=CL1.2";

    /** Returns the handle of the built program. */
    long build() {
        String source = KernelSource.text();
        var cache = new KernelCache(source, OPTIONS, device.name(), device.software());
        OptionalLong cached = cache.read().map(this::fromBinary).orElse(OptionalLong.empty());
        if (cached.isPresent()) return cached.getAsLong();
        long program = fromSource(source);
        var _ = cache.write(binaryOf(program));
        return program;
    }

    /** Empty if the driver rejects the binary, as it may after an update that kept its version. */
    private OptionalLong fromBinary(byte[] binary) {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment bytes = arena.allocateFrom(ValueLayout.JAVA_BYTE, binary);
            return OptionalLong.of(compile(cl.create(
                    OpenClApi.CREATE_PROGRAM_WITH_BINARY,
                    context,
                    1,
                    arena.allocateFrom(ValueLayout.JAVA_LONG, device.id()),
                    arena.allocateFrom(ValueLayout.JAVA_LONG, binary.length),
                    arena.allocateFrom(ValueLayout.ADDRESS, bytes),
                    0)));
        } catch (GpuException rejected) {
            return OptionalLong.empty();
        }
    }

    private long fromSource(String source) {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment texts = arena.allocateFrom(ValueLayout.ADDRESS, arena.allocateFrom(source));
            return compile(cl.create(OpenClApi.CREATE_PROGRAM_WITH_SOURCE, context, 1, texts, 0));
        }
    }

    private long compile(long program) {
        try (Arena arena = Arena.ofConfined()) {
            long code = cl.library().call(OpenClApi.BUILD_PROGRAM, program, 0, 0, arena.allocateFrom(OPTIONS), 0, 0);
            if (code == 0) return program;
            String log = cl.query(
                            OpenClApi.GET_PROGRAM_BUILD_INFO, program, device.id(), OpenClApi.CL_PROGRAM_BUILD_LOG)
                    .getString(0);
            cl.release(OpenClApi.RELEASE_PROGRAM, program);
            throw new GpuException(OpenClApi.BUILD_PROGRAM.name(), "OpenCL error " + code + "\n" + log);
        }
    }

    private byte[] binaryOf(long program) {
        long size = cl.query(OpenClApi.GET_PROGRAM_INFO, program, OpenClApi.CL_PROGRAM_BINARY_SIZES)
                .get(ValueLayout.JAVA_LONG, 0);
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment binary = arena.allocate(size);
            MemorySegment targets = arena.allocateFrom(ValueLayout.ADDRESS, binary);
            cl.call(OpenClApi.GET_PROGRAM_INFO, program, OpenClApi.CL_PROGRAM_BINARIES, targets.byteSize(), targets, 0);
            return binary.toArray(ValueLayout.JAVA_BYTE);
        }
    }
}
