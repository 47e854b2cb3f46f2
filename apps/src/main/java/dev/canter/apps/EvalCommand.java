package dev.canter.apps;

import dev.canter.common.validation.Problems;
import dev.canter.trainer.Evaluation;
import dev.canter.trainer.config.Settings;
import dev.canter.trainer.eval.EvaluationResult;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "eval",
        description = "Scores a checkpoint, or follows a run and scores each of its checkpoints.",
        footer = {"", "Example: canter eval runs/pole --episodes 200 --json"})
final class EvalCommand extends ClasspathCommand {
    @Parameters(index = "0", paramLabel = "<run | checkpoint>", description = "A run stands for its latest checkpoint.")
    private Path source = Path.of("");

    @Parameters(
            index = "1..*",
            paramLabel = "key=value",
            description = "Any of eval.*, env.*, seed, threads and num_environments.")
    private List<String> overrides = new ArrayList<>();

    @Option(names = "--episodes", paramLabel = "N", description = "How many to play; by default eval.episodes.")
    private @Nullable String episodes;

    @Option(names = "--sample", description = "Draws actions as in training; otherwise the most likely are taken.")
    private boolean sample;

    @Option(
            names = "--engine",
            paramLabel = "java|onnx",
            description = "With onnx, ONNX Runtime runs the exported policy on eval.device; by default eval.engine.")
    private @Nullable String engine;

    @Option(
            names = "--video",
            description = "Records the first eval.video_episodes episodes, to videos/ and TensorBoard.")
    private boolean video;

    @Option(names = "--watch", description = "Scores every numbered checkpoint once, until training ends.")
    private boolean watch;

    @Option(
            names = "--timeout",
            paramLabel = "SECONDS",
            description = "Ends --watch after this long with no new checkpoint (default: ${DEFAULT-VALUE}).")
    private long timeoutSeconds = 86_400;

    @Option(names = "--json", description = "Prints one JSON object; with --watch, one line for each checkpoint.")
    private boolean json;

    @Override
    int run() {
        new Problems().atLeast("--timeout", timeoutSeconds, 0).throwIfAny();
        Evaluation evaluation = Evaluation.of(source)
                .with(Settings.empty().withOverrides(overrides))
                .notes(System.err::println);
        if (episodes != null) evaluation.with(Settings.empty().with("--episodes", Map.of("eval.episodes", episodes)));
        if (engine != null) evaluation.with(Settings.empty().with("--engine", Map.of("eval.engine", engine)));
        if (sample) evaluation.sample(true);
        if (video) evaluation.video(true);
        if (watch) {
            return Main.statusAfter(evaluation.handleSignals().watch(Duration.ofSeconds(timeoutSeconds), this::print));
        }
        print(evaluation.run());
        return Main.DONE;
    }

    private void print(EvaluationResult result) {
        StandardOutput.results().println(json ? result.toJson() : result.toString());
    }
}
