package dev.canter.env.conformance;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds files that some work leaks into the system's temporary folder, for statement 40. */
final class TempFileCheck {
    private static final int ROUNDS = 4;

    private TempFileCheck() {}

    /**
     * Returns a leaked file, if there is one. Other programs write to the folder too. So a file counts only if one with
     * a similar name appears in each of several rounds of {@code work}, and in none of the equally long pauses between
     * them.
     */
    static Optional<Path> find(Runnable work) {
        Map<String, Path> suspects = new TreeMap<>();
        for (int round = 0; round == 0 || (round < ROUNDS && !suspects.isEmpty()); round++) {
            Set<Path> before = list();
            long start = System.nanoTime();
            work.run();
            Set<Path> after = list();
            Map<String, Path> made = byPattern(after, before);
            if (round == 0) suspects.putAll(made);
            suspects.keySet().retainAll(made.keySet());
            if (suspects.isEmpty()) break;
            LockSupport.parkNanos(System.nanoTime() - start);
            suspects.keySet().removeAll(byPattern(list(), after).keySet());
        }
        return suspects.values().stream().filter(Files::exists).findFirst();
    }

    /** The new files, keyed by their names without hexadecimal digits, which are the random part of most. */
    private static Map<String, Path> byPattern(Set<Path> now, Set<Path> before) {
        return now.stream()
                .filter(file -> !before.contains(file))
                .collect(Collectors.toMap(
                        file -> String.valueOf(file.getFileName()).replaceAll("[0-9a-f-]", ""),
                        file -> file,
                        (first, second) -> first));
    }

    private static Set<Path> list() {
        try (Stream<Path> files = Files.list(Path.of(System.getProperty("java.io.tmpdir")))) {
            return files.collect(Collectors.toSet());
        } catch (IOException | UncheckedIOException unreadable) {
            return Set.of();
        }
    }
}
