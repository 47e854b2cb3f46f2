package dev.canter.trainer.ver;

import static org.assertj.core.api.Assertions.assertThat;

import dev.canter.env.Action;
import dev.canter.env.Env;
import dev.canter.env.Step;
import dev.canter.trainer.Training;
import dev.canter.transport.ranks.Deadlines;
import dev.canter.transport.ranks.LocalRanks;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("slow")
class VerRanksTest {
    private static final Duration LONG = Duration.ofSeconds(60);
    private static final int QUOTA = VerRuns.ROWS * VerRuns.ROLLOUT;

    @TempDir
    private Path folder;

    /** Three ranks, of which the last is far slower. Their weights are compared after every update. */
    private List<Double> stepsOfEachUpdate(UnaryOperator<Training.Builder> settings) throws IOException {
        Supplier<Env> env = () -> new NumberedEnv() {
            @Override
            public void step(Action action, Step step) {
                LockSupport.parkNanos(row >= 2 * VerRuns.ROWS ? 40_000_000 : 100_000);
                super.step(action, step);
            }
        };
        try (ExecutorService threads = Executors.newFixedThreadPool(3)) {
            LocalRanks.inThisProcess(3, folder, new Deadlines(LONG, LONG, LONG)).stream()
                    .map(group -> settings.apply(VerRuns.tiny(env, folder.resolve("run")))
                            .set("rl.ddppo.check_interval", 1)
                            .ranks(group))
                    .map(builder -> CompletableFuture.supplyAsync(builder::run, threads))
                    .toList()
                    .forEach(CompletableFuture::join);
        }
        List<Double> totals = VerRuns.logged(folder.resolve("run"), "step");
        return IntStream.range(0, totals.size())
                .mapToObj(i -> totals.get(i) - (i == 0 ? 0 : totals.get(i - 1)))
                .toList();
    }

    @ParameterizedTest(name = "overlap: {0}")
    @ValueSource(booleans = {false, true})
    void aSlowRankIsCutShortOnceThereIsAPlan(boolean overlap) throws IOException {
        List<Double> steps = stepsOfEachUpdate(builder -> builder.updates(10).set(VerRuns.OVERLAP, overlap));

        assertThat(steps.getFirst()).isEqualTo(3 * QUOTA);
        assertThat(steps).hasSize(10).anyMatch(count -> count < 2.75 * QUOTA).allMatch(count -> count >= 3);
    }

    @Test
    void withoutPreemptionEveryRankFillsItsRolloutAlsoAfterAResume() throws IOException {
        stepsOfEachUpdate(builder -> builder.updates(2).set("rl.ddppo.sync_frac", 1));

        assertThat(stepsOfEachUpdate(builder -> builder.updates(4))).hasSize(4).containsOnly(3.0 * QUOTA);
    }
}
