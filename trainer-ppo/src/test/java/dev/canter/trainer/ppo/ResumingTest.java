package dev.canter.trainer.ppo;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.canter.common.BadInputException;
import dev.canter.env.Step;
import dev.canter.policy.checkpoint.CheckpointFile;
import dev.canter.policy.checkpoint.Tensor;
import dev.canter.trainer.Evaluation;
import dev.canter.trainer.Training;
import dev.canter.trainer.TrainingResult;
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
        Runs.stopAfter(2, Runs.walk(folder));
        Tensor before = CheckpointFile.read(Runs.checkpoint(folder, "latest")).tensor("policy.action_head.weight");

        Runs.stopAfter(4, Runs.walk(folder).learningRate(0));
        TrainingResult result = Runs.walk(folder).run();

        assertThat(Runs.log(folder)).containsOnlyOnce("Changed rl.ppo.lr");
        assertThat(Runs.state(result)).containsEntry("policy.action_head.weight", before);
    }

    @Test
    void aFinishedRunSaysSoAndALargerBudgetMovesTheSchedule() throws IOException {
        Runs.walk(folder)
                .learningRate(0.01)
                .set("rl.ppo.use_linear_lr_decay", true)
                .run();
        Map<Path, String> saved = Runs.contents(folder);

        var said = new ByteArrayOutputStream();
        Training.Builder again = Runs.walk(folder).learningRate(0.5).threads(2);
        assertThat(again.console(new PrintStream(said, true, StandardCharsets.UTF_8))
                        .run()
                        .ending())
                .isEqualTo(TrainingResult.Ending.FINISHED);
        assertThat(said.toString(StandardCharsets.UTF_8)).contains("already finished", "Not applied", "0.01 -> 0.5");
        assertThat(Runs.contents(folder)).isEqualTo(saved);

        assertThat(Runs.walk(folder).updates(12).run().updates()).isEqualTo(12);
        assertThat(Runs.log(folder)).contains("The learning rate goes from 0.000 to 0.005000");
    }

    @Test
    void aBudgetLoweredToWhatIsDoneStillGivesAFinalCheckpoint() {
        Runs.stopAfter(3, Runs.walk(folder));

        Runs.walk(folder).updates(2).run();

        assertThat(Runs.updateOf(Runs.checkpoint(folder, "ckpt.0"))).isEqualTo(3);
    }

    @Test
    void aBudgetInStepsReplacesOneInUpdates() {
        assertThat(Runs.walk(folder).totalSteps(100).run().steps()).isEqualTo(3 * Runs.STEPS_PER_UPDATE);
    }

    @Test
    void episodesRestartInAnEnvironmentThatCannotSaveItsState() throws IOException {
        Runs.stopAfter(1, Runs.tiny(Counting::new, folder).rolloutSteps(4));

        Runs.tiny(Counting::new, folder).rolloutSteps(2).updates(3).run();

        assertThat(Runs.log(folder)).contains("Episodes restart");
        assertThat(Runs.logged(folder, "episodes")).containsExactly(7.0, 7.0, 14.0);
        assertThat(Runs.logged(folder, "reward")).containsExactly(1.0, 1.0, 1.0);
    }

    @Test
    void aRunThatNeverUpdatedDoesNotPinItsSettings() {
        Training stopped = Runs.walk(folder).build();
        stopped.stop();
        assertThat(stopped.run().updates()).isZero();

        assertThat(Runs.walk(folder).seed(9).run().updates()).isEqualTo(6);
    }

    @Test
    void theBestOutlastsRotationAndAResumeAndTheFinalIsAlwaysWritten() {
        var pay = new AtomicInteger(1);
        Supplier<Training.Builder> peaking = () -> Runs.tiny(
                        () -> new Counting() {
                            @Override
                            void end(Step step) {
                                step.reward(pay.get());
                                step.terminate();
                            }
                        },
                        folder)
                .updates(9)
                .set("checkpoint_interval", 2)
                .set("keep_checkpoints", 2)
                .set("rl.ppo.reward_window_size", 1)
                .listener(Runs.onUpdate(report -> pay.set(report.updates() == 2 ? 9 : 1)));
        Runs.stopAfter(4, peaking.get());

        TrainingResult result = peaking.get().run();

        assertThat(Runs.updateOf(result.bestCheckpoint())).isEqualTo(2);
        assertThat(Runs.updateOf(Runs.checkpoint(folder, "ckpt.4"))).isEqualTo(9);
        assertThat(Runs.checkpoint(folder, "ckpt.3")).exists();
        assertThat(Runs.checkpoint(folder, "ckpt.2")).doesNotExist();
    }

    @Test
    void movedCheckpointsAreFoundFromEitherFolder() {
        Path run = folder.resolve("run");
        Path moved = folder.resolve("elsewhere");
        Runs.stopAfter(2, Runs.walk(run).set("checkpoint_folder", moved));
        assertThat(Runs.stopAfter(4, Runs.walk(run)).latestCheckpoint()).hasParent(moved);

        TrainingResult result =
                Training.of(Walk.class).quiet().set("checkpoint_folder", moved).run();

        assertThat(result.runFolder()).isEqualTo(run);
        assertThat(run.resolve("checkpoints")).doesNotExist();
        assertThat(Evaluation.of(run).episodes(1).run().trainingSteps()).isEqualTo(6 * Runs.STEPS_PER_UPDATE);
    }

    @Test
    void movedCheckpointsThatAreGoneDoNotPassForANewRun() throws IOException {
        Path run = folder.resolve("run");
        Runs.stopAfter(2, Runs.walk(run).set("checkpoint_folder", folder.resolve("disk")));
        Path found = Files.move(folder.resolve("disk"), folder.resolve("found"));

        assertThatThrownBy(Runs.walk(run)::run)
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll("disk", "missing", "checkpoint_folder");
        assertThat(Runs.reports(Runs.walk(run).set("checkpoint_folder", found))).hasSize(4);
    }
}
