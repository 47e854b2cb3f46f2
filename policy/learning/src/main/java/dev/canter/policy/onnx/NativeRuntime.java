package dev.canter.policy.onnx;

import ai.onnxruntime.OrtEnvironment;
import ai.onnxruntime.OrtException;
import dev.canter.common.BadInputException;
import java.io.IOException;
import java.lang.reflect.Field;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Starts ONNX Runtime once for the process, so that it reports to nobody and leaves no files behind. */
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
                            + "; it needs version " + Library.RUNTIME_VERSION
                            + " throughout, a platform that it is built for, and a"
                            + " temporary folder (java.io.tmpdir) that programs may run from",
                    e);
        } finally {
            unpackedLibraries().ifPresent(Litter::removeOnExit);
        }
    }

    /** The runtime tries to delete this folder before the files in it, and has no public way to name it. */
    private static Optional<Path> unpackedLibraries() {
        try {
            Field folder = Class.forName("ai.onnxruntime.OnnxRuntime").getDeclaredField("tempDirectory");
            folder.setAccessible(true);
            return Optional.ofNullable((Path) folder.get(null));
        } catch (ReflectiveOperationException | LinkageError anotherVersion) {
            return Optional.empty();
        }
    }
}
