package dev.canter.trainer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.canter.common.BadInputException;
import dev.canter.env.Step;
import dev.canter.policy.checkpoint.CheckpointFile;
import dev.canter.policy.checkpoint.Tensor;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ResumingTest {
    @TempDir
    Path folder;

    @Test
    void anAllowedChangeIsListedAppliedAndKept() throws IOException {
        TinyRuns.stopAfter(2, TinyRuns.walk(folder));
        Tensor before =
                CheckpointFile.read(TinyRuns.checkpoint(folder, "latest")).tensor("policy.action_head.weight");

        TinyRuns.stopAfter(4, TinyRuns.walk(folder).learningRate(0));
        TrainingResult result = TinyRuns.walk(folder).run();

        assertThat(TinyRuns.log(folder)).containsOnlyOnce("Changed rl.ppo.lr");
        assertThat(TinyRuns.state(result)).containsEntry("policy.action_head.weight", before);
    }

    @Test
    void aFinishedRunSaysSoAndALargerBudgetMovesTheSchedule() throws IOException {
        TinyRuns.walk(folder)
                .learningRate(0.01)
                .set("rl.ppo.use_linear_lr_decay", true)
                .run();
        Map<Path, String> saved = TinyRuns.contents(folder);

        var said = new ByteArrayOutputStream();
        Training.Builder again = TinyRuns.walk(folder).learningRate(0.5).threads(2);
        assertThat(again.console(new PrintStream(said, true, StandardCharsets.UTF_8))
                        .run()
                        .ending())
                .isEqualTo(TrainingResult.Ending.FINISHED);
        assertThat(said.toString(StandardCharsets.UTF_8)).contains("already finished", "Not applied", "0.01 -> 0.5");
        assertThat(TinyRuns.contents(folder)).isEqualTo(saved);

        assertThat(TinyRuns.walk(folder).updates(12).run().updates()).isEqualTo(12);
        assertThat(TinyRuns.log(folder)).contains("The learning rate goes from 0.000 to 0.005000");
    }

    @Test
    void aBudgetLoweredToWhatIsDoneStillGivesAFinalCheckpoint() {
        TinyRuns.stopAfter(3, TinyRuns.walk(folder));

        TinyRuns.walk(folder).updates(2).run();

        assertThat(TinyRuns.updateOf(TinyRuns.checkpoint(folder, "ckpt.0"))).isEqualTo(3);
    }

    @Test
    void aBudgetInStepsReplacesOneInUpdates() {
        assertThat(TinyRuns.walk(folder).totalSteps(100).run().steps()).isEqualTo(3 * TinyRuns.STEPS_PER_UPDATE);
    }

    @Test
    void episodesRestartInAnEnvironmentThatCannotSaveItsState() throws IOException {
        TinyRuns.stopAfter(1, TinyRuns.tiny(CountingEnv::new, folder).rolloutSteps(4));

        TinyRuns.tiny(CountingEnv::new, folder).rolloutSteps(2).updates(3).run();

        assertThat(TinyRuns.log(folder)).contains("Episodes restart");
        assertThat(TinyRuns.logged(folder, "episodes")).containsExactly(7.0, 7.0, 14.0);
        assertThat(TinyRuns.logged(folder, "reward")).containsExactly(1.0, 1.0, 1.0);
    }

    @Test
    void aRunThatNeverUpdatedDoesNotPinItsSettings() {
        Training stopped = TinyRuns.walk(folder).build();
        stopped.stop();
        assertThat(stopped.run().updates()).isZero();

        assertThat(TinyRuns.walk(folder).seed(9).run().updates()).isEqualTo(6);
    }

    @Test
    void theBestOutlastsRotationAndAResumeAndTheFinalIsAlwaysWritten() {
        var pay = new AtomicInteger(1);
        Supplier<Training.Builder> peaking = () -> TinyRuns.tiny(
                        () -> new CountingEnv() {
                            @Override
                            public void end(Step step) {
                                step.reward(pay.get());
                                step.terminate();
                            }
                        },
                        folder)
                .updates(9)
                .set("checkpoint_interval", 2)
                .set("keep_checkpoints", 2)
                .set("rl.ppo.reward_window_size", 1)
                .listener(TinyRuns.onUpdate(report -> pay.set(report.updates() == 2 ? 9 : 1)));
        TinyRuns.stopAfter(4, peaking.get());

        TrainingResult result = peaking.get().run();

        assertThat(TinyRuns.updateOf(result.bestCheckpoint())).isEqualTo(2);
        assertThat(TinyRuns.updateOf(TinyRuns.checkpoint(folder, "ckpt.4"))).isEqualTo(9);
        assertThat(TinyRuns.checkpoint(folder, "ckpt.3")).exists();
        assertThat(TinyRuns.checkpoint(folder, "ckpt.2")).doesNotExist();
    }

    @Test
    void movedCheckpointsAreFoundFromEitherFolder() {
        Path run = folder.resolve("run");
        Path moved = folder.resolve("elsewhere");
        TinyRuns.stopAfter(2, TinyRuns.walk(run).set("checkpoint_folder", moved));
        assertThat(TinyRuns.stopAfter(4, TinyRuns.walk(run)).latestCheckpoint()).hasParent(moved);

        TrainingResult result = Training.of(WalkEnv.class)
                .quiet()
                .set("checkpoint_folder", moved)
                .run();

        assertThat(result.runFolder()).isEqualTo(run);
        assertThat(run.resolve("checkpoints")).doesNotExist();
        assertThat(Evaluation.of(run).episodes(1).run().trainingSteps()).isEqualTo(6 * TinyRuns.STEPS_PER_UPDATE);
    }

    @Test
    void movedCheckpointsThatAreGoneDoNotPassForANewRun() throws IOException {
        Path run = folder.resolve("run");
        TinyRuns.stopAfter(2, TinyRuns.walk(run).set("checkpoint_folder", folder.resolve("disk")));
        Path found = Files.move(folder.resolve("disk"), folder.resolve("found"));

        assertThatThrownBy(TinyRuns.walk(run)::run)
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll("disk", "missing", "checkpoint_folder");
        assertThat(TinyRuns.reports(TinyRuns.walk(run).set("checkpoint_folder", found)))
                .hasSize(4);
    }
}
