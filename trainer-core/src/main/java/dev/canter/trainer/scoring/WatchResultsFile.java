package dev.canter.trainer.scoring;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.canter.common.files.OutputFiles;
import dev.canter.common.files.Replaceable;
import dev.canter.trainer.config.Config;
import dev.canter.trainer.eval.EvaluationResult;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/**
 * The file in which a {@link FolderWatcher} keeps its results, a line of JSON for each checkpoint. A later watch skips
 * the checkpoints that are listed. The file's name is a hash of the run's id and the settings, so a watch of another
 * run or with other settings starts afresh.
 */
final class WatchResultsFile {
    private static final ObjectMapper JSON = new ObjectMapper();

    /** Keys that do not change a result, and so are left out of the hash. */
    private static final Set<String> IRRELEVANT = Set.of(
            "threads",
            "num_environments",
            "env.workers",
            "env.isolation",
            "eval.interval",
            "eval.best_metric",
            "eval.best_is",
            "env.accept_changed_model",
            "tensorboard_dir");

    private final Path file;

    WatchResultsFile(Path folder, String runId, Config config) {
        Map<String, Object> relevant = new TreeMap<>(config.values());
        relevant.keySet()
                .removeIf(key -> IRRELEVANT.contains(key)
                        || (key.startsWith("eval.video") && !config.eval().video())
                        || !(key.equals("seed") || key.startsWith("env.") || key.startsWith("eval.")));
        file = folder.resolve("watch-" + HexFormat.of().toHexDigits((runId + relevant).hashCode()) + ".jsonl");
    }

    boolean has(long step) throws IOException {
        for (String line : lines()) {
            if (JSON.readTree(line).path("step").asLong(-1) == step) return true;
        }
        return false;
    }

    void add(EvaluationResult result) throws IOException {
        List<String> lines = new ArrayList<>(lines());
        lines.add(result.toJson());
        OutputFiles.write(file, Replaceable.IN_LOCKED_FOLDER, OutputFiles.Content.of(String.join("\n", lines) + "\n"));
    }

    private List<String> lines() throws IOException {
        return Files.exists(file) ? Files.readAllLines(file) : List.of();
    }
}
