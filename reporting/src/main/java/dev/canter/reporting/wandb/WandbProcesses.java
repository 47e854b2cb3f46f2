package dev.canter.reporting.wandb;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** Starts W&amp;B's programs, and waits for them. */
final class WandbProcesses {
    private static final String SETSID = "/usr/bin/setsid";

    private WandbProcesses() {}

    /** Uses setsid where it exists, so that Ctrl-C leaves the program running while the trainer saves. */
    static ProcessBuilder builder(Path log, String... command) {
        List<String> words = new ArrayList<>(List.of(command));
        if (Files.isExecutable(Path.of(SETSID))) words.addFirst(SETSID);
        return new ProcessBuilder(words).redirectErrorStream(true).redirectOutput(log.toFile());
    }

    /** Returns whether the process exited in time. */
    static boolean awaitExit(Process process, Duration timeout) {
        try {
            return process.waitFor(timeout);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return false;
        }
    }
}
