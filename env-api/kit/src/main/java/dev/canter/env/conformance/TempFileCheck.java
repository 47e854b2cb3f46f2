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

/** Finds what a piece of work leaves in the temporary folder, which other programs write to as well. */
final class TempFileCheck {
    private static final int ROUNDS = 4;

    private TempFileCheck() {}

    /**
     * A file that is like one from each of several rounds of {@code work}, and like none from as long a pause after
     * each.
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

    /** The new files, by their names without the random parts. */
    private static Map<String, Path> byPattern(Set<Path> now, Set<Path> before) {
        return now.stream()
                .filter(file -> !before.contains(file))
                .collect(Collectors.toMap(
                        file -> String.valueOf(file.getFileName()).replaceAll("[0-9a-f-]", ""),
                        file -> file,
                        (first, _) -> first));
    }

    private static Set<Path> list() {
        try (Stream<Path> files = Files.list(Path.of(System.getProperty("java.io.tmpdir")))) {
            return files.collect(Collectors.toSet());
        } catch (IOException | UncheckedIOException unreadable) {
            return Set.of();
        }
    }
}
