package dev.canter.policy.onnx;

import ai.onnxruntime.OrtEnvironment;
import ai.onnxruntime.OrtException;
import dev.canter.common.BadInputException;
import java.io.IOException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Starts ONNX Runtime once for the process, with its telemetry off. */
final class NativeRuntime {
    private static @Nullable OrtEnvironment environment;

    private NativeRuntime() {}

    static synchronized OrtEnvironment start() {
        if (environment != null) return environment;
        Telemetry.disable();
        try {
            GpuBuild.prefer();
            OrtEnvironment started = OrtEnvironment.getEnvironment();
            started.setTelemetry(false);
            environment = started;
            return started;
        } catch (IOException | OrtException | LinkageError e) {
            throw new BadInputException(
                    "ONNX Runtime cannot start: " + Objects.requireNonNullElse(e.getCause(), e)
                            + "; it needs version " + OptionalLibrary.RUNTIME_VERSION
                            + " throughout, a platform that it is built for, and a"
                            + " temporary folder (java.io.tmpdir) that programs may run from",
                    e);
        }
    }
}
