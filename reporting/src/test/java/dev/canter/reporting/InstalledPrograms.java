package dev.canter.reporting;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;

/** The programs that {@code scripts/test --all} fetches from conda-forge. */
public final class InstalledPrograms {
    private InstalledPrograms() {}

    public static Path folder(String name) {
        return Path.of(
                System.getenv().getOrDefault("XDG_CACHE_HOME", System.getenv("HOME") + "/.cache"), "canter", name);
    }

    /** Skips the test if it is not there. */
    public static Path program(String name, String command) {
        Path file = folder(name).resolve("bin").resolve(command);
        assumeTrue(Files.isExecutable(file), name + " is not installed");
        return file;
    }
}
