package dev.canter.trainer.ppo;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.canter.trainer.OwnAgent;
import dev.canter.trainer.ThreadRanks;
import dev.canter.trainer.TinyRuns;
import dev.canter.trainer.Training;
import dev.canter.trainer.TrainingResult;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the lock-step trainer itself adds to a run's saved state and reports. */
class PpoLifecycleTest {
    @TempDir
    Path folder;

    @ParameterizedTest(name = "stopped on rank {0}")
    @ValueSource(ints = {0, 1})
    void aStoppedAndResumedRunIsBitForBitTheUnbrokenOne(int stopped) throws IOException {
        Function<String, Training.Builder> run = name -> TinyRuns.walk(folder.resolve(name))
                .set("policy.memory", "lstm")
                .set("policy.memory_size", 4)
                .set("rl.agent.type", "own");
        var standard = (BiFunction<Integer, Training.Builder, TrainingResult>)
                (_, builder) -> OwnAgent.inspect(builder, (_, _) -> {});
        TrainingResult unbroken = ThreadRanks.results(ThreadRanks.start(2, _ -> run.apply("whole"), standard))
                .getFirst();

        var updates = new AtomicInteger();
        List<TrainingResult> halted = ThreadRanks.results(ThreadRanks.start(
                2,
                _ -> run.apply("broken"),
                (rank, builder) -> OwnAgent.inspect(builder, (_, _) -> {
                    if (rank == stopped && updates.incrementAndGet() == 2) {
                        Thread.currentThread().interrupt();
                    }
                })));
        TrainingResult resumed = ThreadRanks.results(ThreadRanks.start(2, _ -> run.apply("broken"), standard))
                .getFirst();

        assertThat(halted)
                .map(TrainingResult::rank, TrainingResult::ending, TrainingResult::updates)
                .containsExactly(
                        tuple(0, TrainingResult.Ending.STOPPED, 2L), tuple(1, TrainingResult.Ending.STOPPED, 2L));
        assertThat(TinyRuns.state(resumed))
                .containsKeys("rank.1.environments.rows", "rank.1.trainer.states")
                .isEqualTo(TinyRuns.state(unbroken));
        assertThat(TinyRuns.logged(folder.resolve("broken"), "reward"))
                .isEqualTo(TinyRuns.logged(folder.resolve("whole"), "reward"));
    }

    @Test
    void theTimeOfEachPhaseIsReported() throws IOException {
        TinyRuns.walk(folder).run();

        for (String part : List.of("environments", "inference", "learning")) {
            assertThat(TinyRuns.logged(folder, "perf/" + part + "_seconds"))
                    .isSorted()
                    .allMatch(seconds -> seconds > 0);
        }
    }
}
