package dev.canter.gpu.opencl;

import static dev.canter.gpu.runtime.NativeFunction.Type.INT;
import static dev.canter.gpu.runtime.NativeFunction.Type.POINTER;

import dev.canter.gpu.runtime.NativeFunction;
import dev.canter.gpu.runtime.SharedLibrary;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;

/**
 * Restores the process's signal handlers after an OpenCL driver has started or compiled. Drivers that contain LLVM
 * replace them: PoCL's handler of SIGFPE makes Java's {@code 1 / 0} return 1, and LLVM's take the signals on which a
 * run saves and stops.
 */
final class SignalHandlers {
    private static final NativeFunction SIGACTION = new NativeFunction("sigaction", INT, INT, POINTER, POINTER);
    private static final NativeFunction SETENV = new NativeFunction("setenv", INT, POINTER, POINTER, INT);
    private static final SharedLibrary C = SharedLibrary.standardC();

    /** The standard signals are numbered from 1 up to this. */
    private static final int LAST_SIGNAL = 31;

    /** More than a {@code struct sigaction} takes on any system. */
    private static final int ACTION_BYTES = 256;

    private SignalHandlers() {}

    /** Runs a call into the driver. It is synchronised, as one call could otherwise save what another has replaced. */
    static synchronized <T> T keptDuring(Supplier<T> call) {
        if (!C.has(SIGACTION)) return call.get(); // Windows
        try (Arena arena = Arena.ofConfined()) {
            // Other threads run Java meanwhile, so the handler that changes results must not be installed at all.
            C.call(SETENV, arena.allocateFrom("POCL_SIGFPE_HANDLER"), arena.allocateFrom("0"), 1);
            Map<Integer, MemorySegment> saved = new HashMap<>();
            for (int signal = 1; signal <= LAST_SIGNAL; signal++) {
                MemorySegment action = arena.allocate(ACTION_BYTES, Long.BYTES);
                if (C.call(SIGACTION, signal, 0, action) == 0) saved.put(signal, action);
            }
            try {
                return call.get();
            } finally {
                saved.forEach((signal, action) -> C.call(SIGACTION, signal, action, 0));
            }
        }
    }
}
