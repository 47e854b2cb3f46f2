package dev.canter.trainer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.canter.common.BadInputException;
import dev.canter.env.space.EnvSpec;
import dev.canter.env.space.ObservationSpace;
import java.io.DataInput;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Bad input is named, and leaves every byte as it was. */
class RefusalTest {
    @TempDir
    Path folder;

    private Path run;

    @BeforeEach
    void startARun() {
        run = folder.resolve("run");
        TinyRuns.stopAfter(1, TinyRuns.tiny(WalkEnv::new, run));
    }

    private Training.Builder again() {
        return TinyRuns.tiny(WalkEnv::new, run);
    }

    private void assertRefused(Training.Builder training, String... words) throws IOException {
        Map<Path, String> before = TinyRuns.contents(folder);
        assertThatThrownBy(training::run).isInstanceOf(BadInputException.class).hasMessageContainingAll(words);
        assertThat(TinyRuns.contents(folder)).isEqualTo(before);
    }

    @Test
    void settingsThatAreWrongOrDoNotFit() throws IOException {
        Files.createFile(run.resolve("STOP"));
        assertRefused(again().set("rl.ppo.lrr", 1), "rl.ppo.lrr");
        assertRefused(again().set("rl.ppo.lr", "fast"), "rl.ppo.lr", "fast");
        assertRefused(again().minibatches(1000), "rl.ppo.num_mini_batch", "42");
        assertRefused(again().seed(2).environments(3), "seed: 1 -> 2", "num_environments: 7 -> 3");
        assertRefused(again().set("eval.best_metric", "success"), "eval.best_metric", "reward");
        assertRefused(again().set("load_resume_state_config", false), "holds a run");
        assertRefused(again().set("checkpoint_folder", folder.resolve("new")), "has its checkpoints in");
        assertRefused(again().set("checkpoint_folder", "a\0b"), "checkpoint_folder");
        assertRefused(again().rolloutSteps(300_000_000), "GB", "rl.ppo.num_steps = 300000000");
    }

    @Test
    void anEnvironmentWithOtherObservations() throws IOException {
        assertRefused(
                TinyRuns.tiny(
                        () -> new WalkEnv() {
                            @Override
                            public EnvSpec spec() {
                                return EnvSpec.of(
                                        ObservationSpace.vector(3), super.spec().actions());
                            }
                        },
                        run),
                "tensor policy.",
                "[8, 2]",
                "[8, 3]");
    }

    @Test
    void anEnvironmentThatCannotReadItsSavedState() throws IOException {
        assertRefused(
                TinyRuns.tiny(
                        () -> new WalkEnv() {
                            @Override
                            public void load(DataInput in) throws IOException {
                                super.load(in);
                                in.readLong();
                            }
                        },
                        run),
                "latest.safetensors",
                "environment");
    }

    @Test
    void resumeStatesThatAreAllDamaged() throws IOException {
        TinyRuns.cutInHalf(TinyRuns.checkpoint(run, "latest"));
        TinyRuns.cutInHalf(TinyRuns.checkpoint(run, "previous"));

        assertRefused(again(), "latest.safetensors is damaged", "previous.safetensors is damaged");
    }

    @Test
    void aRunWhoseCheckpointsHaveGone() throws IOException {
        Path other = folder.resolve("other");
        TinyRuns.stopAfter(1, TinyRuns.tiny(WalkEnv::new, other));
        Path gone = Files.move(run.resolve("checkpoints"), folder.resolve("gone"));

        assertRefused(again(), "has no checkpoints", "metrics.jsonl");
        assertRefused(again().set("checkpoint_folder", folder.resolve("new")), "has no checkpoints");
        assertRefused(again().set("checkpoint_folder", other.resolve("checkpoints")), "holds another run");
        assertThat(TinyRuns.reports(again().set("checkpoint_folder", gone))).hasSize(5);
    }

    @Test
    void aResumeOfNothing() throws IOException {
        assertRefused(TinyRuns.walk(folder.resolve("typo")).set("require_resume", true), "nothing to resume");
        assertThat(folder.resolve("typo")).doesNotExist();
    }

    @Test
    void placesThatCannotBeWritten() throws IOException {
        Path file = Files.writeString(folder.resolve("file"), "text");

        assertRefused(TinyRuns.walk(file.resolve("run")), "cannot write", file.toString());
        assertRefused(again().set("tensorboard_dir", file), "cannot write", file.toString());
    }

    @Test
    void theCheckpointsOfAnotherRun() throws IOException {
        Path other = folder.resolve("other");
        TinyRuns.stopAfter(1, TinyRuns.tiny(WalkEnv::new, other));

        assertRefused(again().set("checkpoint_folder", other.resolve("checkpoints")), "holds another run");
    }

    @Test
    void aSecondTrainerInTheSameFolder() {
        List<UpdateReport> reports =
                TinyRuns.reports(again().listener(TinyRuns.onUpdate(_ -> assertThatThrownBy(again()::run)
                        .isInstanceOf(BadInputException.class)
                        .hasMessageContaining("another trainer"))));

        assertThat(reports).hasSize(5);
    }

    @Test
    void placesInAnotherRun() throws IOException {
        Training.Builder second = TinyRuns.walk(folder.resolve("second"));

        assertRefused(second.set("checkpoint_folder", run.resolve("checkpoints")), "holds another run");
        assertRefused(second.set("checkpoint_folder", run.resolve("more")), "holds another run");
        assertRefused(second.set("checkpoint_folder", "auto").set("tensorboard_dir", run.resolve("tb")), "another run");
        assertRefused(second.set("tensorboard_dir", "auto").set("log_file", run.resolve("train.log")), "another run");
        assertRefused(TinyRuns.walk(run.resolve("checkpoints")), "holds checkpoints");
        assertThat(folder.resolve("second")).doesNotExist();
    }

    @Test
    void aLogFileThatIsNoLog() throws IOException {
        Path notes = Files.writeString(folder.resolve("notes.txt"), "mine");
        Path alias = Files.createSymbolicLink(folder.resolve("alias.log"), run.resolve("metrics.jsonl"));
        Path fresh = folder.resolve("fresh");

        assertRefused(again().set("log_file", notes), "log_file", "notes.txt");
        assertRefused(again().set("log_file", alias), "the run's own files");
        assertRefused(again().set("log_file", TinyRuns.checkpoint(run, "latest")), "the run's own files");
        assertRefused(TinyRuns.walk(fresh).set("log_file", fresh.resolve("config.yaml")), "the run's own files");
    }

    @Test
    void anotherRunsCheckpointsInPlaceOfItsOwn() throws IOException {
        Path other = folder.resolve("other");
        TinyRuns.stopAfter(1, TinyRuns.tiny(WalkEnv::new, other));
        Files.move(run.resolve("checkpoints"), folder.resolve("own"));
        Files.move(other.resolve("checkpoints"), run.resolve("checkpoints"));

        assertRefused(again(), "holds another run");
    }

    @Test
    void settingsThatALoweredBudgetWouldRecordButNeverUse() throws IOException {
        assertRefused(again().updates(1).learningRate(0.5), "no budget left", "rl.ppo.lr");
    }

    @Test
    void faultsOfTheSettingsAndOfTheirSizeTogether() throws IOException {
        assertRefused(again().set("eval.best_metric", "success").rolloutSteps(300_000_000), "eval.best_metric", "GB");
    }
}
