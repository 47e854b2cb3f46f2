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

/** The file in a run's {@code eval} folder that lists the episodes of one evaluation, each as a line of JSON. */
record EpisodeResultsFile(EvaluationResult result, EvalConfig.Engine engine, Optional<Dataset> dataset) {
    /** Never overwrites an earlier file. A failure to write is reported to {@code notes}, and is not thrown. */
    void writeIn(Path folder, Consumer<String> notes) {
        Path file = folder.resolve(
                EpisodeQueue.fileStem(result.trainingSteps(), result.seed(), result.sampled(), engine) + ".jsonl");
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
