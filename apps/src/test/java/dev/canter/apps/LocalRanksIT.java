package dev.canter.apps;

import static org.assertj.core.api.Assertions.assertThat;

import dev.canter.policy.checkpoint.Checkpoint;
import dev.canter.policy.checkpoint.CheckpointFile;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code --ranks}, with real processes and signals. */
@Timeout(120)
@Tag("slow")
class LocalRanksIT {
    @RegisterExtension
    private final Processes processes = new Processes();

    private final List<ProcessHandle> followers = new ArrayList<>();

    @TempDir
    private Path run;

    private Processes.Child endless(int ranks, String... more) throws Exception {
        Processes.Child leader = processes.canter(
                "train", TestRuns.TINY, "total_num_steps=1e12", List.of(more), "--ranks", ranks, "--run-dir", run);
        leader.awaitUpdate(run, 3);
        followers.addAll(leader.process()
                .children()
                .sorted(Comparator.comparing(ProcessHandle::pid))
                .toList());
        assertThat(followers).hasSize(ranks - 1);
        return leader;
    }

    private static void signal(ProcessHandle process, String name) throws Exception {
        assertThat(new ProcessBuilder("sh", "-c", "kill -s " + name + " " + process.pid())
                        .start()
                        .waitFor())
                .isZero();
    }

    @AfterEach
    void endFollowers() {
        followers.forEach(ProcessHandle::destroyForcibly);
    }

    @Test
    void aSignalToAFollowerSavesAllRanksAndTheResumeIsBitForBit(@TempDir Path whole) throws Exception {
        Processes.Child leader = endless(2, "rl.ppo.use_linear_lr_decay=false", "rl.ppo.use_linear_clip_decay=false");
        signal(followers.getFirst(), "USR1");
        assertThat(leader.endsWith(138))
                .contains("Ranks: 2", "Stopped by SIGUSR1 on rank 1")
                .doesNotContain("equeue");

        String length =
                "num_updates=" + (TestRuns.metrics(run).getLast().get("update").asLong() + 5);
        assertThat(processes
                        .canter("train", TestRuns.TINY, length, "--ranks", 2, "--run-dir", run)
                        .endsWith(0))
                .containsOnlyOnce("Saved.");
        processes
                .canter("train", run.resolve("config.yaml"), "--ranks", 2, "--run-dir", whole)
                .endsWith(0);

        assertThat(TestRuns.policy(run)).isEqualTo(TestRuns.policy(whole));
        assertThat(TestRuns.curves(run)).isEqualTo(TestRuns.curves(whole));
    }

    @ParameterizedTest
    @ValueSource(strings = {"KILL", "STOP"})
    void aRankThatDiesOrFreezesEndsTheOthersAndIsNamed(String name) throws Exception {
        Processes.Child leader = endless(4, "rl.ddppo.silence_timeout=4");

        signal(followers.get(1), name);

        // The output ends only when the last rank that holds it has.
        assertThat(leader.endsWith(1).lines().filter(line -> line.startsWith("canter: ")))
                .isNotEmpty()
                .allMatch(line -> line.toLowerCase(Locale.ROOT).contains("rank 2"));
        assertThat(CheckpointFile.read(TestRuns.latest(run)).text("ranks")).isEqualTo("4");
    }

    @Test
    void theStopFileEndsAllRanksAfterOneSave() throws Exception {
        Processes.Child leader = endless(2, "trainer_name=ver");

        Files.createFile(run.resolve("STOP"));

        assertThat(leader.endsWith(0)).containsOnlyOnce("Stopped by the stop file");
        assertThat(followers).noneMatch(ProcessHandle::isAlive);
        Checkpoint state = CheckpointFile.read(TestRuns.latest(run));
        assertThat(state.text("ranks")).isEqualTo("2");
        assertThat(state.text("update"))
                .isEqualTo(TestRuns.metrics(run).getLast().get("update").asText());
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void aRankThatNeverStartsIsNamedAndEnded() throws Exception {
        Processes.Child leader =
                processes.canter("train", TestRuns.TINY, "rl.ddppo.start_timeout=1", "--ranks", 2, "--run-dir", run);
        while (followers.isEmpty() && leader.process().isAlive()) {
            leader.process().children().filter(LocalRanksIT::hasBecomeARank).forEach(followers::add);
            Thread.sleep(1);
        }

        signal(followers.getFirst(), "STOP");

        assertThat(leader.endsWith(1)).contains("Rank 1 did not join");
        assertThat(followers).noneMatch(ProcessHandle::isAlive);
        assertThat(run).isEmptyDirectory();
    }

    /** A child begins as a helper of the JDK, for which its parent would wait without a deadline. */
    private static boolean hasBecomeARank(ProcessHandle child) {
        try {
            Path environment = Path.of("/proc", Long.toString(child.pid()), "environ");
            return Files.readString(environment, StandardCharsets.ISO_8859_1).contains("CANTER_LOCAL_RANK");
        } catch (IOException ended) {
            return false;
        }
    }

    @Test
    void launchedRanksThatNameDifferentFoldersAreRefused() throws Exception {
        try (Cluster cluster = Cluster.ofTwoMachines(run)) {
            List<String> mpirun = List.of("mpirun.openmpi", "--allow-run-as-root", "--oversubscribe");
            List<String> rank = Invocation.words("-np", 1, Cluster.CANTER, "train", TestRuns.TINY, "--run-dir");

            assertThat(cluster.launch(mpirun, rank, "here", ":", rank, "there").endsWith(2))
                    .containsOnlyOnce("on rank 1, the run folder = there, but rank 0 has here");
            assertThat(run.resolve("here/checkpoints")).doesNotExist();
        }
    }

    @Test
    void followersEndWithAKilledLeader() throws Exception {
        Processes.Child leader = endless(2);

        assertThat(leader.signal("KILL").endsWith(137)).containsIgnoringCase("rank 0");
    }

    @Test
    void aSignalToEveryProcessFindsTheWorkersAliveForTheSave() throws Exception {
        Processes.Child leader = endless(2, "env.isolation=thread");
        leader.signal("TERM").endsWith(143);
        leader = processes.canter("train", TestRuns.TINY, "env.isolation=process", "--ranks", 2, "--run-dir", run);
        leader.awaitUpdate(run, TestRuns.metrics(run).getLast().get("update").asLong() + 3);
        followers.addAll(leader.process().descendants().toList());

        for (ProcessHandle process : leader.process().descendants().toList().reversed()) signal(process, "USR1");

        assertThat(leader.endsWith(138)).contains("saved at step").doesNotContain("Episodes restart");
        assertThat(run.resolve("workers/rank-1")).isDirectory();
    }

    @Test
    void badInputIsToldOnceAndABenchmarkPrintsOneObject() throws Exception {
        assertThat(processes
                        .canter("train", "cartpole", "rl.ppo.lr=-1", "--ranks", 2, "--run-dir", run)
                        .endsWith(2))
                .containsOnlyOnce("rl.ppo.lr");
        assertThat(processes
                        .canter("bench", TestRuns.TINY, "--ranks", 2, "--warm-up", 0, "--seconds", 0.1, "--json")
                        .endsWith(0))
                .containsOnlyOnce("steps_per_second");
    }

    @Test
    void aWatcherEndsAtASignal() throws Exception {
        endless(2, "checkpoint_interval=1000000");
        Processes.Child watcher = processes.canter("eval", run, "--watch");
        while (!Files.isDirectory(run.resolve("eval"))) Thread.sleep(20);

        assertThat(watcher.signal("USR1").endsWith(138)).contains("Stopped by SIGUSR1");
    }
}
