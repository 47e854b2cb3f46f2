package dev.canter.policy.onnx;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandle;
import java.util.Optional;

/**
 * Stops ONNX Runtime from sending usage reports to its makers. The report that it sends as it starts can be stopped
 * only by an environment variable, which Java can set only through the C library's {@code setenv}.
 */
final class Telemetry {
    private Telemetry() {}

    /** Does nothing on Windows, which has neither that report nor {@code setenv}. */
    @SuppressWarnings("restricted")
    static void disable() {
        Linker linker = Linker.nativeLinker();
        Optional<MemorySegment> address = linker.defaultLookup().find("setenv");
        if (address.isEmpty()) return;
        MethodHandle setenv = linker.downcallHandle(
                address.get(),
                FunctionDescriptor.of(
                        ValueLayout.JAVA_INT, ValueLayout.ADDRESS, ValueLayout.ADDRESS, ValueLayout.JAVA_INT));
        try (Arena arena = Arena.ofConfined()) {
            setenv.invoke(arena.allocateFrom("ORT_DISABLE_TELEMETRY"), arena.allocateFrom("1"), /* overwrite */ 0);
        } catch (Throwable e) {
            throw new IllegalStateException("cannot switch off the telemetry of ONNX Runtime", e);
        }
    }
}
