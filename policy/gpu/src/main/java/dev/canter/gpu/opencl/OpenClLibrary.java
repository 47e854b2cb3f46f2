package dev.canter.gpu.opencl;

import dev.canter.common.BadInputException;
import dev.canter.env.install.UserCache;
import dev.canter.gpu.runtime.GpuException;
import dev.canter.gpu.runtime.NativeFunction;
import dev.canter.gpu.runtime.SharedLibrary;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.Arrays;
import java.util.stream.Stream;

/** The system's OpenCL library, with its three ways of returning a result and an error turned into Java's. */
record OpenClLibrary(SharedLibrary library) {
    /** Names another library than the system's, such as Oclgrind's. */
    static final String VARIABLE = "CANTER_OPENCL_LIBRARY";

    static final String DRIVER_ADVICE =
            "install your GPU's OpenCL driver, or PoCL (pocl-opencl-icd) to try it on the CPU";

    /** Throws {@link BadInputException} if there is none. */
    static OpenClLibrary load() {
        String name = UserCache.variable(VARIABLE).orElseGet(OpenClLibrary::systemName);
        return new OpenClLibrary(SharedLibrary.load(name)
                .orElseThrow(() -> new BadInputException("the OpenCL library " + name + " cannot be loaded; "
                        + DRIVER_ADVICE + ", or give the library's path in " + VARIABLE)));
    }

    private static String systemName() {
        String system = System.getProperty("os.name");
        if (system.startsWith("Mac")) return "/System/Library/Frameworks/OpenCL.framework/OpenCL";
        return system.startsWith("Windows") ? "OpenCL.dll" : "libOpenCL.so.1";
    }

    /** Calls a function that returns an error code. */
    void call(NativeFunction function, Object... arguments) {
        check(function.name(), library.call(function, arguments));
    }

    /** Calls a function that returns a handle. Its last parameter, which receives the error code, is added here. */
    long create(NativeFunction function, Object... arguments) {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment error = arena.allocate(ValueLayout.JAVA_INT);
            long handle = library.call(function, append(arguments, error));
            check(function.name(), error.get(ValueLayout.JAVA_INT, 0));
            return handle;
        }
    }

    /** Calls a {@code clGet...Info} function, whose last three parameters are added here, and returns the value. */
    MemorySegment query(NativeFunction function, Object... arguments) {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment size = arena.allocate(ValueLayout.JAVA_LONG);
            call(function, append(arguments, 0, 0, size));
            MemorySegment value = Arena.ofAuto().allocate(size.get(ValueLayout.JAVA_LONG, 0), Long.BYTES);
            call(function, append(arguments, value.byteSize(), value, 0));
            return value;
        }
    }

    /** Calls a function that releases something, and ignores errors: after a failure, all calls may repeat it. */
    void release(NativeFunction function, Object... arguments) {
        library.call(function, arguments);
    }

    static void check(String call, long code) {
        if (code == 0) return;
        throw new GpuException(
                call,
                switch ((int) code) {
                    case OpenClApi.CL_MEM_OBJECT_ALLOCATION_FAILURE -> "its memory is full (OpenCL error -4)";
                    case OpenClApi.CL_OUT_OF_RESOURCES -> "it is out of resources, or was reset (OpenCL error -5)";
                    case OpenClApi.CL_OUT_OF_HOST_MEMORY -> "the host's memory is full (OpenCL error -6)";
                    default -> "OpenCL error " + code;
                });
    }

    static Object[] append(Object[] arguments, Object... more) {
        return Stream.concat(Arrays.stream(arguments), Arrays.stream(more)).toArray();
    }
}
