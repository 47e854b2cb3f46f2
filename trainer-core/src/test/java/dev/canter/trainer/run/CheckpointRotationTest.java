package dev.canter.trainer.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.canter.common.files.FolderGuard;
import dev.canter.policy.checkpoint.Checkpoint;
import dev.canter.policy.checkpoint.CheckpointFile;
import dev.canter.trainer.config.Config;
import dev.canter.trainer.folder.CheckpointFolder;
import dev.canter.trainer.folder.CheckpointHeader;
import dev.canter.trainer.folder.FolderLock;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.OptionalDouble;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CheckpointRotationTest {
    private CheckpointFolder folder;
    private FolderGuard lock;
    private BestPolicy best;
    private boolean taskChanged;

    @BeforeEach
    void chooseFolder(@TempDir Path path) {
        folder = new CheckpointFolder(path);
        lock = FolderLock.acquire(path, "trainer");
    }

    @AfterEach
    void unlock() {
        lock.close();
    }

    private CheckpointRotation writer(boolean latestIsWhole, String... settings) {
        Config config = Configs.of(settings);
        best = new BestPolicy(config.eval(), folder.best(), taskChanged);
        return new CheckpointRotation(folder, config.run(), best, LoopState.START, latestIsWhole);
    }

    private static Checkpoint at(long step) {
        return new CheckpointHeader("run", step, step, "").newCheckpoint();
    }

    private static long stepOf(Path file) {
        return CheckpointHeader.of(CheckpointFile.read(file)).steps();
    }

    private void offer(double reward, long step) {
        best.offer(OptionalDouble.of(reward), Map.of("success", -reward), () -> at(step));
    }

    @Test
    void oldCheckpointsGoOnlyOnceTheResumeStateCountsTheNewOne() throws IOException {
        CheckpointRotation writer = writer(false, "keep_checkpoints=0");
        writer.writeNumbered(at(1), 1);
        writer.writeResumeState(at(1));

        writer.writeNumbered(at(2), 2);
        assertThat(folder.numbers()).containsExactly(0L, 1L);
        writer.writeResumeState(at(2));

        assertThat(folder.numbers()).containsExactly(1L);
        assertThat(stepOf(folder.previous())).isEqualTo(1);
        assertThat(stepOf(folder.best())).as("with no score, the newest").isEqualTo(2);
    }

    @Test
    void aDamagedResumeStateDoesNotReplaceTheOneBefore() throws IOException {
        CheckpointFile.write(at(1), folder.previous());
        Files.writeString(folder.latest(), "damaged");

        writer(false).writeResumeState(at(2));

        assertThat(stepOf(folder.previous())).isEqualTo(1);
        assertThat(stepOf(folder.latest())).isEqualTo(2);
    }

    @Test
    void theBestIsTheLastOfTheHighestInTheChosenMetric() throws IOException {
        CheckpointRotation writer = writer(false, "eval.best_metric=success");
        offer(1, 1);
        offer(1, 2);
        offer(5, 3);
        offer(Double.NaN, 4);

        writer.writeResumeState(at(4));

        assertThat(stepOf(folder.best())).isEqualTo(2);
    }

    @Test
    void aBestOfAnotherKindGivesWayOnlyToAScore() throws IOException {
        CheckpointRotation first = writer(false);
        offer(9, 1);
        first.writeResumeState(at(1));

        CheckpointRotation second = writer(true, "eval.interval=5");
        second.writeNumbered(at(2), 2);
        assertThat(stepOf(folder.best())).isEqualTo(1);

        offer(1, 5);
        second.writeResumeState(at(5));
        assertThat(stepOf(folder.best())).isEqualTo(5);
        assertThat(stepOf(folder.formerBest())).isEqualTo(1);
    }

    @Test
    void theLowestScoreWinsIfItIsAskedFor() throws IOException {
        CheckpointRotation first = writer(false, "eval.best_is=lowest");
        offer(4, 1);
        offer(2, 2);
        first.writeResumeState(at(2));

        CheckpointRotation resumed = writer(true, "eval.best_is=lowest");
        offer(3, 3);
        resumed.writeResumeState(at(3));

        assertThat(stepOf(folder.best())).isEqualTo(2);
    }

    @Test
    void theBestOfEachEarlierTaskIsSetAsideAtTheFirstSave() throws IOException {
        taskChanged = true;
        for (int task = 1; task <= 3; task++) {
            CheckpointRotation writer = writer(false);
            writer.writeResumeState(at(task));
            assertThat(folder.best()).doesNotExist();
            offer(-task, task);
            writer.writeResumeState(at(task));
        }

        assertThat(stepOf(folder.formerBest())).isEqualTo(1);
        assertThat(stepOf(folder.path().resolve("former-best-2.safetensors"))).isEqualTo(2);
        assertThat(stepOf(folder.best())).isEqualTo(3);
    }
}
