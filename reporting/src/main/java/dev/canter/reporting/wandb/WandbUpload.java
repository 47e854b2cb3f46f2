package dev.canter.reporting.wandb;

import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/** Runs the {@code wandb} command, which uploads a run's folder while it grows. Canter never sees the user's login. */
final class WandbUpload implements Closeable {
    static final Duration TIMEOUT = Duration.ofSeconds(60);

    /** Runs its arguments, and kills them when its input closes. The upload of a killed run would never end. */
    private static final String UNTIL_INPUT_CLOSES =
            "exec 3<&0; (read -r _ <&3; kill $$) >/dev/null 2>&1 & exec \"$@\" </dev/null 3<&-";

    private final Path folder;
    private final Path log;
    private final Process process;

    WandbUpload(Path command, Path folder) throws IOException {
        this.folder = folder;
        log = folder.resolve("logs/upload.log");
        ProcessBuilder shell = WandbProcesses.builder(log, "sh", "-c", UNTIL_INPUT_CLOSES, "sh");
        shell.command().addAll(List.of(command.toString(), "beta", "sync", "--live", folder.toString()));
        process = shell.start();
    }

    void throwIfFailed() throws IOException {
        if (!process.isAlive() && process.exitValue() != 0) throw failure("failed");
    }

    @Override
    public void close() throws IOException {
        try (OutputStream _ = process.getOutputStream()) {
            if (!WandbProcesses.awaitExit(process, TIMEOUT)) throw failure("did not finish");
            throwIfFailed();
        }
    }

    private IOException failure(String what) {
        return new IOException(
                "the upload " + what + ", see " + log + "; the run is kept for `wandb sync` in " + folder);
    }
}
