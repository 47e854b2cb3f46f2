package dev.canter.transport.ranks;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The tests that both engines, shared memory and MPI, must pass with ranks that are real processes. */
@Timeout(value = 180, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
abstract class EngineContract {
    @TempDir
    Path folder;

    /** The words of the command line before {@code java}, such as {@code mpirun} and its options. */
    abstract List<String> launcher();

    RankJob start(ScriptedRank.Scenario scenario) throws IOException {
        return new RankJob(launcher(), scenario, folder);
    }

    static void assertAllDone(RankJob job) throws IOException {
        assertThat(job.exitStatus()).as(job.output()).isZero();
        for (int rank = 0; rank < RankJob.SIZE; rank++) {
            assertThat(job.outcome(rank)).isEqualTo("done");
        }
        assertThat(job.shared()).isEmptyDirectory();
    }

    static void assertAllLog(RankJob job, String outcome, int... ranks) throws IOException {
        for (int rank : ranks) assertThat(job.outcome(rank)).as(job.output()).startsWith(outcome);
    }

    @Test
    void healthyRanksKeepTheContractWaitForASlowOneAndLeaveNothingBehind() throws IOException {
        try (RankJob job = start(ScriptedRank.Scenario.HEALTHY)) {
            assertAllDone(job);
        }
    }

    @Test
    void callsOfDifferentSizesFailOnAllRanks() throws IOException {
        try (RankJob job = start(ScriptedRank.Scenario.MISMATCH)) {
            assertAllLog(
                    job,
                    "lost OUT_OF_STEP 1: Rank 1 is out of step: it sums 300000 floats in call 2, while rank 0 sums 7",
                    0,
                    1,
                    2);
            assertThat(job.exitStatus()).isEqualTo(1);
        }
    }

    @Test
    void theReasonForAnAbortReachesTheOthers() throws IOException {
        try (RankJob job = start(ScriptedRank.Scenario.ABORT)) {
            assertAllLog(job, "lost ABORTED 1: Rank 1 failed: the simulator broke", 0, 2);
            assertThat(job.exitStatus()).isNotZero();
        }
    }

    @Test
    void aRankThatLeavesEarlyIsNamed() throws IOException {
        try (RankJob job = start(ScriptedRank.Scenario.EARLY_EXIT)) {
            assertAllLog(job, "lost GONE 1: Rank 1 left the group", 0, 2);
        }
    }

    @Test
    void aFrozenRankIsNamedAndTheJobEnds() throws IOException {
        try (RankJob job = start(ScriptedRank.Scenario.SUMMING)) {
            job.awaitReady();
            job.signal("STOP", 1);
            assertAllLog(job, "lost SILENT 1: Rank 1 gave no sign of life within the silence deadline of 1 s", 0, 2);
            assertThat(job.exitStatus()).isEqualTo(1);
            assertThat(TimedWait.await(job.process(1).onExit(), ScriptedRank.LONG))
                    .isTrue();
        }
    }

    @Test
    void aRankThatNeverJoinsIsNamed() throws IOException {
        try (RankJob job = start(ScriptedRank.Scenario.ABSENT)) {
            assertAllLog(job, "lost ABSENT 1: Rank 1 did not join within the start deadline of 2 s", 0, 2);
            assertThat(job.exitStatus()).isEqualTo(1);
        }
    }

    @Test
    void aJobThatIsSuspendedAsAWholeCarriesOn() throws IOException {
        try (RankJob job = start(ScriptedRank.Scenario.SUMMING)) {
            job.awaitReady();
            job.signal("STOP", 0, 1, 2);
            TimedWait.sleep(ScriptedRank.SHORT.plusMillis(500));
            job.signal("CONT", 0);
            TimedWait.sleep(Duration.ofMillis(100));
            job.signal("CONT", 1, 2);
            TimedWait.sleep(Duration.ofMillis(300));
            job.stop();
            assertAllDone(job);
        }
    }
}
