package dev.canter.apps;

import static dev.canter.apps.Cluster.CANTER;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import dev.canter.policy.checkpoint.CheckpointFile;
import dev.canter.trainer.Training;
import dev.canter.trainer.TrainingListener;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The shipped job scripts in a real SLURM. Runs have no end until a test gives them one, so speed decides nothing. */
@Tag("slow")
@Timeout(value = 240, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class SlurmIT {
    private static final Path SCRIPTS = Cluster.CHECKOUT.resolve("examples/slurm");
    private static final List<String> SHORT = Invocation.words(TestRuns.TINY, "threads=1", "num_updates=3");
    private static final String SETTINGS = """
            env: {id: CartPole-v1}
            policy: {hidden: [8]}
            rl: {ppo: {num_steps: 8, ppo_epoch: 1}, ddppo: {sync_frac: 1}}
            num_environments: 4
            threads: 1
            num_updates: %d
            """;

    @TempDir
    private Path folder;

    private Cluster cluster;
    private Path run;

    @BeforeEach
    void startSlurm() throws Exception {
        cluster = Cluster.withSlurm(folder);
        run = folder.resolve("run");
    }

    @AfterEach
    void endSlurm() throws Exception {
        if (cluster != null) cluster.close();
    }

    @Test
    void aJobOutOfTimeIsRequeuedOnceAndFinishesTheSameRun() throws Exception {
        Job job = train();
        run = folder.resolve("runs/CartPole-v1-job" + job.id());
        job.awaitUpdate(run, 2);

        job.signal("USR1");
        job.awaitRequeue();
        long saved = TestRuns.assertSavedAtItsLastUpdate(run);
        String id = runId();
        endAfter(saved + 3);
        job.release();

        assertThat(job.awaitEnd()).as(job.output()).isEqualTo("COMPLETED");
        assertThat(job.field("Restarts")).isEqualTo("1");
        assertThat(job.output()).contains("Ranks: 2 (srun", "Resuming from").containsOnlyOnce("Requeueing job");
        assertThat(folder.resolve("runs").toFile().list()).hasSize(1);
        assertThat(runId()).isEqualTo(id);
        assertThat(TestRuns.metrics(run))
                .map(line -> line.get("step").asLong())
                .isEqualTo(LongStream.rangeClosed(1, saved + 3)
                        .mapToObj(update -> update * 2 * TestRuns.STEPS_PER_UPDATE)
                        .toList());
    }

    @Test
    void aCancelledJobSavesWithItsWorkersAliveAndIsNotRequeued() throws Exception {
        Job job = running("env.isolation=process", "env.workers=1");

        cluster.run("scancel", job.id());

        assertThat(job.awaitEnd()).isEqualTo("CANCELLED");
        assertThat(job.output()).containsOnlyOnce("Stopped by SIGTERM").doesNotContain("Requeueing", "died");
        TestRuns.assertSavedAtItsLastUpdate(run);
    }

    @Test
    void usr1ToTheLastRankAloneSavesAndRequeues() throws Exception {
        Job job = running();

        cluster.signalTask(1, "USR1");

        job.awaitRequeue();
        assertThat(job.output()).contains("SIGUSR1 on rank 1").containsOnlyOnce("Requeueing job");
        TestRuns.assertSavedAtItsLastUpdate(run);
    }

    /** SLURM kills all tasks once one has exited with 143, so none may exit before the save is whole. */
    @Test
    void termToTheLastRankAloneSavesAndStops() throws Exception {
        Job job = running();

        cluster.signalTask(1, "TERM");

        assertThat(job.awaitEnd()).isEqualTo("FAILED");
        assertThat(job.output()).contains("SIGTERM on rank 1").doesNotContain("Requeueing");
        TestRuns.assertSavedAtItsLastUpdate(run);
    }

    @ParameterizedTest
    @ValueSource(strings = {"STOP", "KILL"})
    void aFrozenOrKilledRankIsNamedAndEndsTheJob(String signal) throws Exception {
        Job job = running("rl.ddppo.silence_timeout=4", "num_checkpoints=-1", "checkpoint_interval=50");
        job.await("a checkpoint", () -> Files.exists(TestRuns.latest(run)));

        cluster.signalTask(1, signal);

        assertThat(job.awaitEnd()).isIn("FAILED", "CANCELLED");
        assertThat(job.output()).contains("Rank 1 gave no sign of life");
        assertThat(TestRuns.policy(run)).isNotEmpty();
    }

    @Test
    void oneProcessInAJobOfFourTasksTrainsAlone() throws Exception {
        Path script = Files.writeString(folder.resolve("plain.sbatch"), "#!/bin/sh\n\"$@\"\n");

        Job job = Job.submit(cluster, folder, "--ntasks=4", script, CANTER, "train", SHORT, "--run-dir", run);

        assertThat(job.awaitEnd()).as(job.output()).isEqualTo("COMPLETED");
        assertThat(TestRuns.metrics(run).getLast().get("step").asInt()).isEqualTo(3 * TestRuns.STEPS_PER_UPDATE);
    }

    @Test
    void aProcessStartedFromTheShellOfAStepTrainsAlone() throws Exception {
        Files.writeString(folder.resolve("shell"), """
                [ "$SLURM_PROCID" = 0 ] || exit 0
                "$CANTER" train '%s' --run-dir run
                exit
                """.formatted(String.join("' '", SHORT)));

        cluster.run("script", "--quiet", "--return", "--command", "srun --ntasks=4 --pty sh shell", "/dev/null");

        assertThat(TestRuns.metrics(run).getLast().get("step").asInt()).isEqualTo(3 * TestRuns.STEPS_PER_UPDATE);
    }

    @Test
    void tasksWithoutPmixAreToldWhatToAdd() throws Exception {
        assertThat(cluster.launch("srun", "--ntasks=2", CANTER, "train", SHORT, "--run-dir", run)
                        .endsWith(2))
                .contains("srun --mpi=pmix");
        assertThat(run).doesNotExist();
    }

    @Test
    void aWatcherOutOfTimeIsRequeuedAndScoresEachCheckpointOnce() throws Exception {
        Job watcher = Job.submit(
                cluster, folder, SCRIPTS.resolve("eval.sbatch"), run, "threads=1", "--episodes", 1, "--json");

        // The trainer stands still at its first checkpoint until the watcher has scored it and been requeued.
        Training.of(BundledSettings.PRESETS
                        .settings("cartpole")
                        .withOverrides(TestRuns.TINY.subList(1, TestRuns.TINY.size())))
                .updates(4)
                .set("checkpoint_interval", 2)
                .runFolder(run)
                .quiet()
                .listener(new TrainingListener() {
                    @Override
                    public void onCheckpoint(Path file) {
                        if (file.endsWith("ckpt.0.safetensors")) {
                            assertThatCode(() -> requeue(watcher)).doesNotThrowAnyException();
                        }
                    }
                })
                .run();
        watcher.release();

        assertThat(watcher.awaitEnd()).as(watcher.output()).isEqualTo("COMPLETED");
        assertThat(watcher.field("Restarts")).isEqualTo("1");
        assertThat(scoredSteps(watcher)).containsExactly(64, 128);
    }

    private static void requeue(Job watcher) throws Exception {
        watcher.await("a score", () -> !scoredSteps(watcher).isEmpty());
        watcher.cluster().run("scancel", "--batch", "--signal", "USR1", watcher.id());

        watcher.awaitRequeue();
    }

    private static List<Integer> scoredSteps(Job watcher) throws IOException {
        return watcher.output()
                .lines()
                .filter(line -> line.startsWith("{") && line.endsWith("}"))
                .map(line -> TestRuns.parse(line).get("step").asInt())
                .toList();
    }

    private Job train(Object... arguments) throws Exception {
        endAfter(1_000_000_000);
        return Job.submit(cluster, folder, SCRIPTS.resolve("train.sbatch"), "pole.yaml", List.of(arguments));
    }

    private Job running(String... settings) throws Exception {
        Job job = train(Invocation.words(List.of(settings), "--run-dir", run).toArray());
        job.awaitUpdate(run, 2);
        return job;
    }

    private void endAfter(long updates) throws IOException {
        Files.writeString(folder.resolve("pole.yaml"), SETTINGS.formatted(updates));
    }

    private String runId() {
        return CheckpointFile.read(TestRuns.latest(run)).text("run_id");
    }
}
