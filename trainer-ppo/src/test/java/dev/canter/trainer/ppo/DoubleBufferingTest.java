package dev.canter.trainer.ppo;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.canter.common.BadInputException;
import dev.canter.env.Action;
import dev.canter.env.Env;
import dev.canter.env.Episode;
import dev.canter.env.Step;
import dev.canter.trainer.CountingEnv;
import dev.canter.trainer.TinyRuns;
import dev.canter.trainer.Training;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DoubleBufferingTest {
    private static final String KEY = "rl.ppo.use_double_buffered_sampler";

    @TempDir
    Path folder;

    private Training.Builder training(String run) {
        return TinyRuns.walk(folder.resolve(run))
                .updates(3)
                .set("policy.memory", "gru")
                .set("policy.memory_size", 5);
    }

    @ParameterizedTest(name = "threads = {0}, env.workers = {1}")
    @CsvSource({"1, -1", "2, 5", "7, -1"})
    void changesNoBit(int threads, int workers) {
        assertThat(TinyRuns.state(training("halves")
                        .set(KEY, true)
                        .threads(threads)
                        .set("env.workers", workers)
                        .run()))
                .isEqualTo(TinyRuns.state(training("whole").run()));
    }

    @Test
    void oneHalfGetsItsNextActionWhileTheOtherStillSimulates() {
        // The step of either row cannot end before the other row has been sent the action that follows its own last.
        var turns = new CountDownLatch[2 * TinyRuns.ROLLOUT];
        Arrays.setAll(turns, _ -> new CountDownLatch(1));
        var overlaps = new AtomicInteger();
        Supplier<Env> relay = () -> new CountingEnv() {
            private int row;
            private int steps;

            @Override
            public void reset(Episode episode) {
                super.reset(episode);
                row = episode.row();
            }

            @Override
            public void step(Action action, Step step) {
                int turn = 2 * steps++ + row;
                turns[turn].countDown();
                if (turn + 1 < turns.length) {
                    await(turns[turn + 1]);
                    overlaps.incrementAndGet();
                }
                super.step(action, step);
            }
        };

        TinyRuns.tiny(relay, folder).environments(2).updates(1).set(KEY, true).run();

        assertThat(overlaps).hasValue(turns.length - 1);
    }

    private static void await(CountDownLatch latch) {
        try {
            assertThat(latch.await(1, TimeUnit.MINUTES))
                    .as("the other half went on")
                    .isTrue();
        } catch (InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"num_environments", "env.workers"})
    void needsTwoHalves(String key) {
        assertThatThrownBy(training("run").set(KEY, true).set(key, 1)::run)
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll(key, "two halves");
    }
}
