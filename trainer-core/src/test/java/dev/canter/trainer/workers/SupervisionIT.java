package dev.canter.trainer.workers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.canter.env.EnvException;
import dev.canter.env.EnvState;
import dev.canter.env.Outcome;
import dev.canter.trainer.spi.ShardWorker;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
@Tag("slow")
class SupervisionIT {
    @TempDir
    private Path folder;

    @AfterEach
    void noProcessIsLeft() {
        assertThat(WorkerFixture.processes()).isEmpty();
    }

    private void play(String... settings) {
        try (Workers workers = WorkerFixture.start(folder, settings)) {
            for (int step = 0; step < 101; step++) {
                WorkerFixture.step(workers.shards().getFirst());
            }
        }
    }

    @ParameterizedTest
    @CsvSource({"constructor:0, 0, constructor", "reset:0, 0, reset()", "step:100, 100, step()", "close:0, 101, close()"
    })
    void theSimulatorsOwnExceptionComesFirst(String when, long step, String call) {
        assertThatThrownBy(() -> play("env.faults=[" + when + ":throw]"))
                .hasMessageStartingWith(
                        "a string snapped [IllegalStateException] in worker 0 with environments 0 to 1 and seed 5")
                .hasMessageEndingWith("(environment 0, step " + step + ", " + call + ")")
                .hasNoSuppressedExceptions()
                .isInstanceOf(EnvException.class)
                .cause()
                .hasStackTraceContaining("java.lang.IllegalStateException: a string snapped")
                .hasStackTraceContaining("FaultyEnvFactory$Instance.trigger(FaultyEnvFactory.java:")
                .hasStackTraceContaining("Caused by: java.io.IOException: it was worn");
    }

    @Test
    void theSpecIsReadInAProcessWhoseDeathGivesItsStatusAndLastOutput() {
        assertThatThrownBy(WorkerFixture.source("env.faults=[constructor:0:halt]")::spec)
                .isInstanceOf(EnvException.class)
                .hasMessageContainingAll("exit status 7", "the stage is on fire");
    }

    @Test
    void aLeakEndsAtTheWorkersOwnHeapAndRestartsAreCapped() {
        assertThatThrownBy(() -> play("env.faults=[step:2:leak]", "env.worker_heap_mb=24", "env.max_restarts=1"))
                .isInstanceOf(EnvException.class)
                .hasMessageContainingAll("worker 0", "OutOfMemoryError", "env.max_restarts = 1 is used up", "step 5");
    }

    @ParameterizedTest
    @CsvSource({"constructor:0, start", "reset:1, reset", "step:1, step"})
    void startResetAndStepEachHaveTheirDeadline(String when, String limit) {
        String key = "env." + limit + "_timeout";
        assertThatThrownBy(() -> play("env.faults=[" + when + ":hang]", key + "=0.5"))
                .isInstanceOf(EnvException.class)
                .hasMessageContainingAll("did not answer within " + key + " = 0.5 s", "env.max_restarts");
    }

    @Test
    void aBrokenContractIsNotCoveredUpByARestart() {
        assertThatThrownBy(() -> play("env.faults=[step:1:nan]", "env.max_restarts=500"))
                .hasMessageContainingAll("NaN", "worker 0", "step 1,");
    }

    @Test
    void wheneverAWorkerIsLostOneStepIsDroppedAndNewEpisodesBegin() {
        List<String> notes = new ArrayList<>();
        Path once = folder.resolve("once");
        Path startUp = once.resolve("constructor:0:halt");
        assertThat(startUp.toFile().mkdirs()).isTrue();
        try (Workers workers = WorkerFixture.start(
                folder,
                "env.faults=[step:1:throw, save:0:halt, constructor:0:halt]",
                "env.once=" + once,
                "env.max_restarts=4")) {
            workers.restarts().reportTo(notes::add);
            ShardWorker shard = workers.shards().getFirst();
            Set<Float> starts =
                    new HashSet<>(Set.of(shard.await().observations().floats(0)[0]));
            WorkerFixture.step(shard);
            requireDropped(shard, starts, "a string snapped");

            WorkerFixture.step(shard);
            List<Object> shown = WorkerFixture.shown(shard);
            assertThat(shard.exportState().rows()).hasSize(2);
            assertThat(WorkerFixture.shown(shard))
                    .as("the last step stays readable")
                    .isEqualTo(shown);
            requireDropped(shard, starts, "exit status 7");

            assertThat(startUp.toFile().delete())
                    .as("the first replacement dies too")
                    .isTrue();
            WorkerFixture.kill(WorkerFixture.processes().getFirst());
            requireDropped(shard, starts, "signal 9");

            shard.resetToEpisode(0, 3);
            assertThat(shard.await().outcome(1))
                    .as("an evaluation has yet to read it")
                    .isEqualTo(Outcome.DROPPED);
            assertThat(WorkerFixture.step(shard).outcome(1)).isEqualTo(Outcome.RUNNING);
            assertThat(workers.restarts().count()).isEqualTo(4);
        }
        assertThat(notes)
                .hasSize(4)
                .last()
                .asString()
                .startsWith("Restart 4 of at most 4")
                .contains("start)");
        assertThat(folder.resolve("worker-0.log")).content().contains("FaultyEnvFactory.java", "the stage is on fire");
    }

    @Test
    void aWorkerIsNotReplacedOnceTheModelHasChanged() throws IOException {
        Path model = Files.writeString(folder.resolve("model.xml"), "light");
        try (Workers workers = WorkerFixture.start(folder, "env.model_files=" + model, "env.max_restarts=9")) {
            ShardWorker shard = workers.shards().getFirst();
            WorkerFixture.kill(WorkerFixture.processes().getFirst());
            assertThat(WorkerFixture.step(shard).outcome(0)).isEqualTo(Outcome.DROPPED);

            Files.writeString(model, "heavy");
            WorkerFixture.kill(WorkerFixture.processes().getFirst());
            assertThatThrownBy(() -> WorkerFixture.step(shard))
                    .isInstanceOf(EnvException.class)
                    .hasMessageContainingAll("signal 9", "the model has changed since the start, in " + model);
            assertThat(workers.restarts().count()).isOne();
        }
    }

    private static void requireDropped(ShardWorker shard, Set<Float> starts, String reason) {
        EnvState state = WorkerFixture.step(shard);
        for (int row = 0; row < shard.rows(); row++) {
            assertThat(state.outcome(row)).isEqualTo(Outcome.DROPPED);
            assertThat(state.terminated(row) || state.truncated(row)).isFalse();
            assertThat(state.reward(row)).isZero();
            assertThat(state.steps(row)).isZero();
            assertThat(state.dropReason(row)).contains(reason);
        }
        assertThat(starts.add(state.observations().floats(0)[0]))
                .as("no episode is replayed")
                .isTrue();
    }

    @Test
    void aHungWorkerBlocksNeitherItsNeighbourNorClosing() {
        try (Workers workers =
                WorkerFixture.start(folder, "env.workers=2", "env.faults=[step:0:hang]", "env.once=" + folder)) {
            ShardWorker hung = workers.shards().getFirst();
            hung.onFinish(() -> {});
            hung.submit();
            while (!Files.exists(folder.resolve("step:0:hang"))) LockSupport.parkNanos(1_000_000);

            assertThat(WorkerFixture.step(workers.shards().getLast()).steps(0)).isOne();
            assertThat(hung.poll()).isFalse();
        }
    }
}
