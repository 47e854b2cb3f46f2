package dev.canter.trainer.workers;

import dev.canter.common.files.OutputFiles;
import dev.canter.env.secrets.SecretFilter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The {@code hs_err} file that a worker's JVM writes when it crashes. It lists the JVM's options, so secrets among them
 * must be removed from it.
 */
final class CrashReport {
    private CrashReport() {}

    /** The JVM option that puts the report in {@code logs}. */
    static String option(Path logs) {
        return "-XX:ErrorFile=" + logs.resolve("hs_err_pid%p.log");
    }

    /**
     * Removes the secrets from the report of a process that has ended, if any. Without {@code logs}, the JVM has
     * written it to the working folder.
     */
    static void redact(@Nullable Path logs, long pid) throws IOException {
        Path file = Objects.requireNonNullElse(logs, Path.of("")).resolve("hs_err_pid" + pid + ".log");
        if (!Files.exists(file)) return;
        byte[] report = Files.readAllBytes(file);
        byte[] redacted = SecretFilter.redactOutput(report);
        if (!Arrays.equals(report, redacted)) OutputFiles.write(file, _ -> true, OutputFiles.Content.of(redacted));
    }
}
