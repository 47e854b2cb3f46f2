package dev.canter.trainer.ppo;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.canter.policy.checkpoint.Tensor;
import dev.canter.trainer.TinyRuns;
import dev.canter.trainer.Training;
import dev.canter.trainer.TrainingResult;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RepeatableTrainingTest {
    private static Map<String, Tensor> unbroken;
    private static List<Double> unbrokenRewards;

    @TempDir
    Path folder;

    private static Training.Builder training(Path folder) {
        return TinyRuns.walk(folder)
                .set("rl.ppo.use_adaptive_lr", true)
                .set("rl.ppo.use_linear_clip_decay", true)
                .set("env.stagger_starts", true);
    }

    @BeforeAll
    static void trainWithoutABreak(@TempDir Path folder) throws IOException {
        unbroken = TinyRuns.state(training(folder).run());
        unbrokenRewards = TinyRuns.logged(folder, "reward");
    }

    @ParameterizedTest(name = "threads = {0}, env.workers = {1}")
    @CsvSource({"2, -1", "7, -1", "1, 3", "2, 7"})
    void threadsAndWorkersChangeNoBit(int threads, int workers) throws IOException {
        TrainingResult result =
                training(folder).threads(threads).set("env.workers", workers).run();

        assertThat(TinyRuns.state(result)).isEqualTo(unbroken);
        assertThat(TinyRuns.logged(folder, "reward")).isEqualTo(unbrokenRewards);
    }

    @Test
    void stopsAndResumesOnOtherThreadsChangeNoBitAndLeaveNoDipInTheCurve() throws IOException {
        TinyRuns.stopAfter(1, training(folder).threads(2));
        TinyRuns.stopAfter(3, training(folder).threads(7));
        TinyRuns.stopAfter(4, training(folder).set("env.workers", 2));

        assertThat(TinyRuns.state(training(folder).run())).isEqualTo(unbroken);
        assertThat(TinyRuns.logged(folder, "reward")).hasSize(5).isEqualTo(unbrokenRewards);
        assertThat(TinyRuns.log(folder)).doesNotContain("Episodes restart");
    }

    @Test
    void evaluationDuringTrainingChangesNoBit() throws IOException {
        assertThat(TinyRuns.state(training(folder)
                        .evaluateEvery(4, 5)
                        .set("eval.sample", true)
                        .run()))
                .isEqualTo(unbroken);
        assertThat(TinyRuns.logged(folder, "eval_reward/average_reward"))
                .as("after update 4 and at the end")
                .hasSize(2);
    }

    @Test
    void anotherSeedGivesOtherWeights() {
        String weights = "policy.action_head.weight";
        assertThat(TinyRuns.state(training(folder).seed(2).run()).get(weights))
                .isNotNull()
                .isNotEqualTo(unbroken.get(weights));
    }

    @Test
    void aDamagedResumeStateGivesWayToTheOneBeforeAndLaterPointsAreSuperseded() throws IOException {
        TinyRuns.stopAfter(5, training(folder).set("checkpoint_interval", 2));
        TinyRuns.cutInHalf(TinyRuns.checkpoint(folder, "latest"));

        TrainingResult result = training(folder).run();

        assertThat(TinyRuns.state(result)).isEqualTo(unbroken);
        assertThat(TinyRuns.log(folder)).contains("latest.safetensors is damaged", "at step 168, update 4");
        assertThat(TinyRuns.logged(folder, "step")).containsExactly(42.0, 84.0, 126.0, 168.0, 210.0, 252.0);
    }

    @Test
    void aSaveThatFailsLeavesTheLastOneToGoOnFrom() throws IOException {
        TinyRuns.stopAfter(2, training(folder));
        Path obstacle = TinyRuns.checkpoint(folder, "previous");
        Files.delete(obstacle);
        Files.createDirectory(obstacle);

        assertThatThrownBy(training(folder)::run)
                .isInstanceOf(UncheckedIOException.class)
                .hasMessageContaining("The last save is whole");
        assertThat(TinyRuns.updateOf(TinyRuns.checkpoint(folder, "latest"))).isEqualTo(2);

        Files.delete(obstacle);
        assertThat(TinyRuns.state(training(folder).run())).isEqualTo(unbroken);
        assertThat(TinyRuns.checkpoint(folder, "ckpt.1")).doesNotExist();
    }
}
