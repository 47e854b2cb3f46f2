package dev.canter.apps;

import static dev.canter.apps.Invocation.canter;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.canter.apps.Processes.Child;
import dev.canter.reporting.RunState;
import dev.canter.reporting.RunStatus;
import dev.canter.trainer.Evaluation;
import dev.canter.trainer.Training;
import dev.canter.trainer.TrainingListener;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** Runs here have no end of their own, so nothing depends on how fast the machine is. */
@Timeout(value = 180, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
@Tag("slow")
class LiveRunIT {
    private static final List<String> ENDLESS = Invocation.words(TestRuns.TINY, "total_num_steps=1e12", "threads=1");

    @RegisterExtension
    private final Processes processes = new Processes();

    @TempDir
    private Path run;

    @Test
    void eachSignalSavesAndTheSameCommandResumes() throws Exception {
        Child first = processes.canter("train", ENDLESS, "--run-dir", run);
        first.awaitUpdate(run, 2);
        assertThat(first.signal("INT").endsWith(130)).contains("Stopped by SIGINT");
        long updates = savedUpdates();

        Child second = processes.canter("train", ENDLESS, "--run-dir", run);
        second.awaitUpdate(run, updates + 2);

        assertThat(second.signal("TERM").endsWith(143))
                .contains("Resuming from", "update " + updates + "\n", "Stopped by SIGTERM");
        assertThat(savedUpdates()).isGreaterThan(updates);
    }

    @Test
    void otherProcessesSeeALiveRunAndCannotTrainInIt() throws Exception {
        Child trainer = processes.canter("train", ENDLESS, "--run-dir", run);
        long seen = trainer.awaitUpdate(run, 1).updates();

        JsonNode status = canter("status", run, "--json").json();
        canter("train", ENDLESS, "--run-dir", run).isRefused("another trainer is using " + run);

        assertThat(status.get("state").asText()).isEqualTo("running");
        assertThat(status.get("pid").asLong()).isEqualTo(trainer.process().pid());
        assertThat(status.get("update").asLong()).isGreaterThanOrEqualTo(seen);
        trainer.awaitUpdate(run, status.get("update").asLong() + 2);
        trainer.signal("KILL").endsWith(137);
        assertThat(canter("status", run).succeeds().out()).contains("died");
    }

    @Test
    void aWatcherScoresEachCheckpointOnceAndEndsWithTheRun() throws Exception {
        Child watcher = processes.canter("eval", run, "threads=1", "--watch", "--episodes", 1, "--json");
        List<String> lines = new ArrayList<>();
        // The trainer stands still at each checkpoint until the watcher has scored it.
        Training.of(BundledSettings.PRESETS
                        .settings("cartpole")
                        .withOverrides(TestRuns.TINY.subList(1, TestRuns.TINY.size())))
                .updates(6)
                .set("checkpoint_interval", 2)
                .runFolder(run)
                .quiet()
                .listener(new TrainingListener() {
                    @Override
                    public void onCheckpoint(Path file) {
                        if (!file.getFileName().toString().startsWith("ckpt.")) return;
                        lines.add(watcher.output()
                                .lines()
                                .filter(line -> line.startsWith("{"))
                                .findFirst()
                                .orElseThrow());
                    }
                })
                .run();

        assertThat(lines).map(line -> TestRuns.parse(line).get("step").asInt()).containsExactly(64, 128, 192);
        assertThat(watcher.endsWith(0)).contains("Training has finished").doesNotContain("{");
        assertThat(canter("eval", run, "threads=1", "--watch", "--episodes", 1, "--json")
                        .succeeds()
                        .out())
                .isEmpty();
    }

    @Test
    void aRunKilledAgainAndAgainEndsAsAnUnbrokenOne(@TempDir Path unbroken) throws Exception {
        // With a constant rate the budget has no effect on the weights, so it can be chosen after the kills.
        List<String> settings = List.of(
                "pendulum",
                "rl.ppo.use_linear_lr_decay=false",
                "rl.ppo.num_steps=32",
                "rl.ppo.num_mini_batch=2",
                "rl.ppo.ppo_epoch=1",
                "policy.hidden=[16]",
                "num_checkpoints=-1",
                "checkpoint_interval=3");
        var moments = new Random(7);
        long updates = 0;
        for (int threads : new int[] {2, 1, 3}) {
            Child trainer =
                    processes.canter("train", settings, "total_num_steps=1e12", "threads=" + threads, "--run-dir", run);
            trainer.awaitUpdate(run, updates + moments.nextInt(4, 12));
            trainer.process().toHandle().destroyForcibly();
            trainer.endsWith(137);
            updates = Training.status(run).orElseThrow().updates();
        }
        String budget = "num_updates=" + (updates + 5);

        assertThat(canter("train", settings, budget, "threads=2", "--run-dir", run)
                        .succeeds()
                        .err())
                .contains("Resuming");
        canter("train", settings, budget, "threads=1", "--run-dir", unbroken).succeeds();

        assertThat(TestRuns.policy(run)).isEqualTo(TestRuns.policy(unbroken));
        assertEachUpdateIsLoggedOnce(updates + 5);
        assertThat(TestRuns.curves(run)).isEqualTo(TestRuns.curves(unbroken));
    }

    /** Checks that the status, the checkpoint and the metrics agree on it. */
    private long savedUpdates() throws IOException {
        RunStatus status = Training.status(run).orElseThrow();
        assertThat(status.state()).isEqualTo(RunState.STOPPED);
        assertThat(Evaluation.of(run).episodes(1).run().trainingSteps())
                .isEqualTo(status.updates() * TestRuns.STEPS_PER_UPDATE);
        assertEachUpdateIsLoggedOnce(status.updates());
        return status.updates();
    }

    private void assertEachUpdateIsLoggedOnce(long updates) throws IOException {
        assertThat(TestRuns.metrics(run).stream()
                        .map(line -> line.get("update").asLong())
                        .toList())
                .isEqualTo(LongStream.rangeClosed(1, updates).boxed().toList());
    }
}
