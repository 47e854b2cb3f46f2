package dev.canter.backends.classic;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.canter.backends.BuiltInEnvs;
import dev.canter.env.EnvOptions;
import dev.canter.env.EnvState;
import dev.canter.env.Outcome;
import dev.canter.env.Shard;
import dev.canter.env.VectorEnv;
import dev.canter.env.space.Actions;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StragglerTest {
    private static final EnvOptions OPTIONS = new EnvOptions(1);

    @ParameterizedTest
    @CsvSource({"0, 1, 1", "11, 1, 1", "12, 1, 3", "14, 1, 3", "15, 1, 10", "16, 1, 1", "31, 10, 100", "32, 1, 3"})
    void sleepsAreLogNormalAboutTheMedianOfTheGlobalRow(int row, double scale, double medianMillis) {
        List<Long> sleeps = new ArrayList<>();
        VectorEnv env = VectorEnv.of(
                () -> new Straggler(new Straggler.Parameters(scale, 32, 3), sleeps::add),
                new Shard(row, 1, OPTIONS.withMaxEpisodeSteps(0)));
        env.initialize();
        assertThat(sleeps.removeFirst()).isEqualTo(Math.round(20e6 * scale * (row >= 32 ? 3 : 1)));

        Actions actions = new Actions(env.spec().actions(), 1);
        for (int step = 0; step < 4_000; step++) {
            if (step % 200 == 0) {
                env.reset();
                sleeps.removeLast();
            }
            env.step(actions);
        }

        double[] logs = sleeps.stream()
                .mapToDouble(nanos -> Math.log(nanos / 1e6 / medianMillis))
                .toArray();
        assertThat(Arrays.stream(logs).average().orElseThrow()).isCloseTo(0, within(0.03));
        assertThat(Arrays.stream(logs).map(log -> log * log).average().orElseThrow())
                .isCloseTo(0.25, within(0.02));
    }

    @Test
    void episodesLast200StepsHoweverWildlyThePoleIsSwung() {
        VectorEnv env = BuiltInEnvs.create("stragglers", Map.of("env.sleep_scale", 0), new Shard(3, OPTIONS));
        Actions actions = new Actions(env.spec().actions(), 3);
        float[] shown = env.initialize().observations().floats(0);

        for (int step = 1; step <= 2_000; step++) {
            // Row 0 always pushes left, row 1 pumps energy into the pole, and row 2 balances it.
            actions.discrete()[1] = shown[7] * Math.cos(shown[6]) < 0 ? 1 : 0;
            actions.discrete()[2] = shown[10] + shown[11] > 0 ? 1 : 0;
            EnvState state = env.step(actions);
            shown = state.observations().floats(0);
            for (int row = 0; row < 3; row++) {
                assertThat(state.outcome(row)).isEqualTo(step % 200 == 0 ? Outcome.TRUNCATED : Outcome.RUNNING);
            }
        }

        assertThat(env.state().episodeReturn(0)).isLessThan(20);
        assertThat(env.state().episodeReturn(2)).isGreaterThan(150);
    }

    @Test
    void aSleepIsNeverShort() {
        VectorEnv env = BuiltInEnvs.create("stragglers", Map.of(), new Shard(1, OPTIONS));
        long start = System.nanoTime();

        env.initialize();

        assertThat(System.nanoTime() - start).isGreaterThanOrEqualTo(20_000_000);
    }

    @Test
    void aNegativeScaleIsRefused() {
        assertThatThrownBy(() -> BuiltInEnvs.create("stragglers", Map.of("env.sleep_scale", -1), new Shard(1, OPTIONS)))
                .hasMessageContaining("env.sleep_scale = -1");
    }
}
