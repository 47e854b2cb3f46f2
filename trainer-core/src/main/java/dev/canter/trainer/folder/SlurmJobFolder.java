package dev.canter.trainer.folder;

import dev.canter.common.files.OutputFiles;
import dev.canter.env.settings.SecretSettings;
import dev.canter.reporting.RunState;
import dev.canter.reporting.files.RunFiles;
import dev.canter.trainer.config.Settings;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Names the folders of a SLURM job's runs. A marker file in each holds a digest of the settings that were given, so a
 * requeued job finds each of its experiments again and another experiment gets the next folder.
 */
public final class SlurmJobFolder {
    private static final String MARKER = ".experiment";

    /** These keys do not identify an experiment, and a job script may change them after a requeue. */
    private static final Pattern NOT_IN_DIGEST =
            Pattern.compile("threads|require_resume|load_resume_state_config|wb\\..*"
                    + "|env\\.(workers|cpu_ids|shared_memory_folder|worker_java_options)");

    private static final List<String> BUDGET = List.of("total_num_steps", "num_updates");

    /**
     * Counts the runs of this JVM by their settings, since a program may train several environments with equal ones.
     */
    private static final Map<String, Integer> STARTS = new ConcurrentHashMap<>();

    private SlurmJobFolder() {}

    /** Takes {@code first}, or else {@code first-2} and so on. Ranks and parallel jobs may call this at once. */
    static Path claim(Path first, Settings settings, boolean requeued) {
        String digest = digest(settings);
        String budget =
                BUDGET.stream().map(key -> settings.text(key).orElse("")).collect(Collectors.joining(","));
        return claim(first, digest + "-" + STARTS.merge(digest + budget, 1, Integer::sum), budget, requeued);
    }

    static Path claim(Path first, String experiment, String budget, boolean requeued) {
        String content = experiment + "\n" + budget;
        try {
            // All markers are read before a free folder is taken, as an earlier folder may have been moved away.
            Map<Path, String> markers = markers(first);
            for (Map.Entry<Path, String> marker : markers.entrySet()) {
                if (marker.getValue().equals(content)) return marker.getKey();
            }
            // The budget of a run may be changed while its job waits in the queue.
            for (Map.Entry<Path, String> marker : markers.entrySet()) {
                Path folder = marker.getKey();
                if (requeued
                        && marker.getValue().startsWith(experiment + "\n")
                        && RunFiles.state(folder) != RunState.FINISHED) {
                    OutputFiles.write(folder.resolve(MARKER), _ -> true, OutputFiles.Content.of(content));
                    return folder;
                }
            }
            return claimFree(first, content);
        } catch (IOException e) {
            throw FolderLock.unwritable(first, e);
        }
    }

    /** The content of the marker in each of the job's folders. */
    private static Map<Path, String> markers(Path first) throws IOException {
        Map<Path, String> markers = new TreeMap<>();
        Path parent = OutputFiles.createFolders(first.resolveSibling(""));
        try (DirectoryStream<Path> folders = Files.newDirectoryStream(parent, first.getFileName() + "{,-*}")) {
            for (Path folder : folders) {
                Path marker = folder.resolve(MARKER);
                if (Files.exists(marker)) markers.put(folder, Files.readString(marker));
            }
        }
        return markers;
    }

    private static Path claimFree(Path first, String content) throws IOException {
        for (int number = 1; ; number++) {
            Path folder = number == 1 ? first : Path.of(first + "-" + number);
            Path marker = folder.resolve(MARKER);
            if (!Files.exists(marker)) OutputFiles.writeIfAbsent(marker, OutputFiles.Content.of(content));
            if (Files.readString(marker).equals(content)) return folder;
        }
    }

    static String digest(Settings settings) {
        Map<String, Object> given = new TreeMap<>();
        for (String key : settings.keys()) {
            if (!NOT_IN_DIGEST.matcher(key).matches() && !BUDGET.contains(key)) {
                given.put(key, settings.text(key).orElse(""));
            }
        }
        // A token may be renewed between requeues, and a short password could be guessed from its digest.
        Map<String, Object> shown = new SecretSettings(List.of(), settings.secretKeys()).hide(given);
        return UUID.nameUUIDFromBytes(shown.toString().getBytes(StandardCharsets.UTF_8))
                .toString();
    }

    /** Removes a folder that holds only its marker, as one does after its settings were refused. */
    public static void removeIfUnused(Path folder) {
        if (!Arrays.equals(folder.toFile().list(), new String[] {MARKER})) return;
        try {
            OutputFiles.delete(folder.resolve(MARKER), _ -> true);
            OutputFiles.deleteIfEmpty(folder);
        } catch (IOException _) {
            // An empty folder that stays does no harm.
        }
    }
}
