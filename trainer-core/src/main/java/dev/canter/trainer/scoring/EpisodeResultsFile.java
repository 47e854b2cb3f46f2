package dev.canter.trainer.scoring;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.canter.common.files.OutputFiles;
import dev.canter.common.internal.FileErrors;
import dev.canter.env.Dataset;
import dev.canter.trainer.config.EvalConfig;
import dev.canter.trainer.eval.EpisodeResult;
import dev.canter.trainer.eval.EvaluationResult;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** The episodes of an evaluation as a file, with a line of JSON for each. */
record EpisodeResultsFile(EvaluationResult result, EvalConfig.Engine engine, Optional<Dataset> dataset) {
    /** Earlier evaluations keep their files. A file that cannot be written costs only a remark. */
    void writeIn(Path folder, Consumer<String> notes) {
        Path file = folder.resolve(
                EpisodeQueue.label(result.trainingSteps(), result.seed(), result.sampled(), engine) + ".jsonl");
        String lines = result.episodes().stream()
                .map(episode -> toJson(episode) + "\n")
                .collect(Collectors.joining());
        try {
            notes.accept("The episodes are in " + OutputFiles.writeUnderFreeName(file, OutputFiles.Content.of(lines)));
        } catch (IOException e) {
            notes.accept("The episodes were not written to " + file + ": " + FileErrors.reason(e));
        }
    }

    private ObjectNode toJson(EpisodeResult episode) {
        ObjectNode json = JsonNodeFactory.instance
                .objectNode()
                .put("episode", episode.number())
                .put("reward", episode.reward())
                .put("length", episode.length());
        dataset.ifPresent(named -> json.put("name", named.name(episode.number())));
        episode.metrics().forEach(json.putObject("metrics")::put);
        return json.put("sampled", result.sampled()).put("seed", result.seed()).put("step", result.trainingSteps());
    }
}
