package dev.canter.gpu.cuda;

import dev.canter.gpu.runtime.GpuException;
import dev.canter.gpu.runtime.NativeFunction;
import dev.canter.gpu.runtime.SharedLibrary;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.Arrays;
import java.util.function.LongFunction;

/**
 * One of NVIDIA's libraries. Their functions return a status, which is 0 for success, and write results to pointers.
 */
record CudaLibrary(SharedLibrary library, LongFunction<String> errorName) {
    /** Stands for the pointer that receives the result of {@link #get}. */
    static final Object RESULT = new Object();

    /** {@code nameOfError} takes a status and returns a string. */
    CudaLibrary(SharedLibrary library, NativeFunction nameOfError) {
        this(library, status -> SharedLibrary.text(library.call(nameOfError, status)));
    }

    void call(NativeFunction function, Object... arguments) {
        check(function.name(), library.call(function, arguments));
    }

    /** As {@link #call}, without allocating. */
    void invoke(NativeFunction function, long[] arguments) {
        check(function.name(), library.invoke(function, arguments));
    }

    /** Calls a function, and returns the handle, size or non-negative {@code int} that it writes to {@link #RESULT}. */
    @SuppressWarnings("ReferenceEquality")
    long get(NativeFunction function, Object... arguments) {
        try (Arena arena = Arena.ofConfined()) {
            // CUDA runs only on little-endian systems, where an int fills the low half of these zeros.
            MemorySegment result = arena.allocate(ValueLayout.JAVA_LONG);
            call(
                    function,
                    Arrays.stream(arguments)
                            .map(value -> value == RESULT ? result : value)
                            .toArray());
            return result.get(ValueLayout.JAVA_LONG, 0);
        }
    }

    /** Calls a function that releases something, and ignores errors: after a failure, all calls may repeat it. */
    void release(NativeFunction function, Object... arguments) {
        library.call(function, arguments);
    }

    void check(String call, long status) {
        if (status != 0) throw new GpuException(call, errorName.apply(status));
    }
}
