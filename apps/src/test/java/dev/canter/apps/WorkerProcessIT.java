package dev.canter.apps;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(value = 300, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
@Tag("slow")
class WorkerProcessIT {
    private static final String STUCK = """
            import dev.canter.env.*;
            import dev.canter.env.space.*;

            public class Stuck implements Env {
                public EnvSpec spec() { return EnvSpec.of(ObservationSpace.vector(1), ActionSpace.discrete(2)); }
                public void reset(Episode episode) {}
                public void observe(Observation out) { out.put(0f); }
                public void step(Action action, Step step) {
                    System.out.println("stuck in " + System.getProperty("mud") + " " + Env.class.getModule().getName());
                    while (true) java.util.concurrent.locks.LockSupport.park();
                }
            }
            """;

    @RegisterExtension
    private final Processes processes = new Processes();

    @TempDir
    private Path run;

    @TempDir
    private Path shared;

    private List<String> inProcesses() {
        return List.of(
                "env.isolation=process",
                "env.workers=1",
                "env.shared_memory_folder=" + shared,
                "--run-dir",
                run.toString());
    }

    @Test
    void aWorkerGetsTheUsersClassesAndOptionsAndOutlivesNoKilledTrainer(@TempDir Path user) throws Exception {
        String source = Files.writeString(user.resolve("Stuck.java"), STUCK).toString();
        Path classes = user.resolve("my classes");
        assertThat(ToolProvider.findFirst("javac")
                        .orElseThrow()
                        .run(System.out, System.err, "-cp", Processes.MODULE_PATH, "-d", classes.toString(), source))
                .isZero();
        Process trainer = processes
                .withOptions(
                        List.of("@../scripts/jvm.options", "-Dmud=clay"),
                        "train",
                        "env.id=Stuck",
                        inProcesses(),
                        "-cp",
                        classes)
                .process();
        Path log = run.resolve("workers/worker-0.log");
        while (!Files.exists(log) || !Files.readString(log).contains("stuck in clay dev.canter.env")) {
            assertThat(trainer.isAlive()).isTrue();
            Thread.sleep(10);
        }
        ProcessHandle worker = trainer.children().findFirst().orElseThrow();

        trainer.destroyForcibly().waitFor();

        // An orphan that nobody reaps counts as alive, but has no command any more.
        while (worker.info().command().isPresent()) Thread.sleep(10);
        assertThat(shared).isEmptyDirectory();
    }

    @Test
    void aSignalToTrainerAndWorkersAlikeStillSavesTheRun() throws Exception {
        Processes.Child trainer =
                processes.canter("train", TestRuns.TINY, "trainer_name=ver", "total_num_steps=1e9", inProcesses());
        long update = trainer.awaitUpdate(run, 1).updates();
        long worker = trainer.process().children().findFirst().orElseThrow().pid();

        assertThat(new ProcessBuilder("sh", "-c", "kill -s INT " + worker + "; kill -s TERM " + worker)
                        .start()
                        .waitFor())
                .isZero();
        trainer.awaitUpdate(run, update + 50);

        assertThat(trainer.signal("TERM").endsWith(143))
                .contains("Stopped by SIGTERM and saved")
                .doesNotContain("died");
    }

    @ParameterizedTest
    @ValueSource(strings = {"ppo", "ver"})
    void aRunWhoseWorkerIsKilledAgainAndAgainStillLearns(String name) throws Exception {
        Processes.Child trainer = processes.canter(
                "train",
                "cartpole",
                "trainer_name=" + name,
                "total_num_steps=30000",
                "env.max_restarts=100",
                inProcesses());
        for (int update = 1; update <= 3; update++) {
            trainer.awaitUpdate(run, 2L * update);
            trainer.process().children().forEach(ProcessHandle::destroyForcibly);
        }

        assertThat(trainer.endsWith(0)).contains("Restart 1 of at most 100: worker 0", "signal 9");
        JsonNode last = TestRuns.metrics(run).getLast();
        assertThat(last.get("env/worker_restarts").asInt()).isBetween(1, 3);
        assertThat(last.get("env/dropped_steps").asInt()).isGreaterThanOrEqualTo(16);
        assertThat(last.get("reward").asDouble()).as("random play earns 22").isGreaterThan(60);
        assertThat(shared).isEmptyDirectory();
    }
}
