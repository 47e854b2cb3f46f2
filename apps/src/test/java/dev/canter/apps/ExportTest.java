package dev.canter.apps;

import static dev.canter.apps.Invocation.canter;
import static org.assertj.core.api.Assertions.assertThat;

import dev.canter.policy.checkpoint.CheckpointFile;
import dev.canter.policy.checkpoint.Tensor;
import dev.canter.policy.onnx.OnnxExport;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExportTest {
    @TempDir
    private static Path folder;

    private static Path run;

    @BeforeAll
    static void train() {
        Simulators.loadBeforeOnnxRuntime();
        run = folder.resolve("run");
        canter(
                        "train",
                        TestRuns.TINY,
                        "total_num_steps=64",
                        "policy.memory=gru",
                        "policy.memory_size=4",
                        "--run-dir",
                        run)
                .succeeds();
    }

    @Test
    void aRunStandsForItsLatestCheckpoint() {
        Path file = folder.resolve("policy.onnx");

        canter("export", run, "-o", file).succeeds();

        assertThat(file).hasBinaryContent(OnnxExport.toBytes(CheckpointFile.read(TestRuns.latest(run))));
    }

    @Test
    void aCheckpointIsNeverOverwritten() throws IOException {
        var before = TestRuns.contents(run);

        canter("export", run, "-o", TestRuns.latest(run)).isRefused("would take the place of a checkpoint");
        canter("export", folder.resolve("nothing"), "-o", run.resolve("policy.onnx"))
                .isRefused("nothing");

        assertThat(TestRuns.contents(run)).isEqualTo(before);
    }

    @Test
    void bothEnginesPlayTheSameEpisodes() {
        List<Object> eval = List.of("eval", run, "--episodes", 12, "--json");

        assertThat(canter(eval, "--engine", "onnx").json())
                .isEqualTo(canter(eval, "--engine", "java").json());
        assertThat(run.resolve("eval/step-64-seed-1-greedy-onnx.jsonl"))
                .hasSameTextualContentAs(run.resolve("eval/step-64-seed-1-greedy.jsonl"));
    }

    @Test
    void whatAnEngineCannotDoIsRefused() {
        canter("eval", run, "--engine", "onnx", "--sample").isRefused("greedy", "--engine java");
        canter("eval", run, "--engine", "torch").isRefused("java, onnx");
        canter("eval", run, "eval.device=cuda").isRefused("--engine onnx");
        canter("eval", run, "eval.device=cuda", "--engine", "onnx").isRefused("onnxruntime_gpu", "--classpath");
    }

    @Test
    void whatVerHasTrainedIsExportedAndFineTunedLikeAnyPolicy() {
        Path ver = folder.resolve("ver");
        Path tuned = folder.resolve("tuned");
        canter("train", TestRuns.TINY, "num_updates=2", "trainer_name=ver", "--run-dir", ver)
                .succeeds();
        canter(
                        "train",
                        TestRuns.TINY,
                        "num_updates=1",
                        "rl.ppo.lr=0",
                        "policy.pretrained_weights=" + TestRuns.latest(ver),
                        "--run-dir",
                        tuned)
                .succeeds();

        assertThat(canter("eval", ver, "--engine", "onnx", "--json").json())
                .isEqualTo(canter("eval", ver, "--json").json());
        assertThat(TestRuns.policy(tuned)).containsAllEntriesOf(weights(ver));
    }

    private static Map<String, Tensor> weights(Path run) {
        Map<String, Tensor> weights = TestRuns.policy(run);
        weights.keySet().removeIf(name -> !name.endsWith(".weight"));
        assertThat(weights).isNotEmpty();
        return weights;
    }
}
