package dev.canter.env;

import static dev.canter.env.Traces.describe;
import static dev.canter.env.Traces.repeat;
import static dev.canter.env.Traces.step;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.canter.common.BadInputException;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TimeLimitTest {
    private static final EnvOptions THREE_STEPS = new EnvOptions(1).withMaxEpisodeSteps(3);

    @Test
    void anEpisodeIsTruncatedOnExactlyItsLastStep() {
        VectorEnv env = ScriptedEnv.vector(1, it -> it.spec = ScriptedEnv.SPEC.withTimeLimit(3));

        assertThat(IntStream.rangeClosed(1, 10).filter(unused -> step(env).truncated(0)))
                .containsExactly(3, 6, 9);
    }

    @ParameterizedTest
    @CsvSource({"-1, 3", "5, 5", "0, 0"})
    void optionsKeepReplaceOrRemoveTheLimit(int option, int limit) {
        Shard shard = new Shard(1, new EnvOptions(1).withMaxEpisodeSteps(option));
        VectorEnv env = ScriptedEnv.vector(shard, it -> it.spec = ScriptedEnv.SPEC.withTimeLimit(3));

        assertThat(env.spec().maxEpisodeSteps()).isEqualTo(limit);
        assertThat(IntStream.rangeClosed(1, 2000)
                        .filter(unused -> step(env).truncated(0))
                        .findFirst()
                        .orElse(0))
                .isEqualTo(limit);
    }

    @Test
    void aTasksOwnTruncationIsKeptForOneStep() {
        VectorEnv env = ScriptedEnv.vector(new Shard(1, THREE_STEPS), it -> it.at(2, Step::truncate));

        assertThat(describe(repeat(env, 2), 0)).contains("TRUNCATED, false, true");
        assertThat(describe(step(env), 0)).contains("RUNNING, false, false");
    }

    @Test
    void failingOnTheLastStepSetsBothFlagsAndCountsAsTerminated() {
        VectorEnv env = ScriptedEnv.vector(new Shard(1, THREE_STEPS), it -> it.at(3, Step::terminate));

        assertThat(describe(repeat(env, 3), 0)).contains("TERMINATED, true, true");
        assertThat(describe(step(env), 0)).contains("RUNNING, false, false");
    }

    @Test
    void aFiniteHorizonOnlyTerminates() {
        VectorEnv env = new ScriptedVectorEnv(new Shard(1, THREE_STEPS.withFiniteHorizon(true)));

        assertThat(describe(repeat(env, 3), 0)).contains("TERMINATED, true, false");
    }

    @Test
    void staggeredCountersCoverTheLimitAndRepeatWithTheSeed() {
        assertThat(headStarts(1))
                .containsOnly(0L, 1L, 2L)
                .isEqualTo(headStarts(1))
                .isNotEqualTo(headStarts(2));
    }

    private static List<Long> headStarts(long seed) {
        EnvState state = new ScriptedVectorEnv(new Shard(
                        40, new EnvOptions(seed).withMaxEpisodeSteps(3).withStaggerStarts(true)))
                .initialize();
        return IntStream.range(0, 40).mapToObj(state::steps).toList();
    }

    @Test
    void staggeringShortensOnlyTheFirstEpisode() {
        List<Long> headStarts = headStarts(1);
        VectorEnv env = new ScriptedVectorEnv(new Shard(40, THREE_STEPS.withStaggerStarts(true)));

        for (int step = 1; step <= 9; step++) {
            EnvState state = step(env);
            for (int row = 0; row < 40; row++) {
                long headStart = headStarts.get(row);
                assertThat(state.truncated(row)).isEqualTo((step + headStart) % 3 == 0);
                if (!state.truncated(row)) continue;
                assertThat(state.episodeLength(row)).isEqualTo(Math.min(step, 3));
                assertThat(state.shortened(row)).isEqualTo(step < 3);
            }
        }
        assertThat(IntStream.range(0, 40).mapToObj(env.reset()::steps)).containsOnly(0L);
    }

    @ParameterizedTest
    @ValueSource(ints = {-1, 0, 1})
    void staggeringNeedsALimitAboveOne(int limit) {
        Shard shard = new Shard(1, new EnvOptions(1).withMaxEpisodeSteps(limit).withStaggerStarts(true));

        assertThatThrownBy(() -> new ScriptedVectorEnv(shard))
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll("env.stagger_starts", "env.max_episode_steps");
    }

    @Test
    void overwrittenCountersMoveTheTimeOut() {
        VectorEnv env = new ScriptedVectorEnv(new Shard(4, THREE_STEPS));
        env.setEpisodeSteps(0, 2, 2, Long.MAX_VALUE);
        assertThatThrownBy(() -> env.setEpisodeSteps(2, 0, 0, -1)).isInstanceOf(IllegalArgumentException.class);
        assertThatThrownBy(() -> env.setEpisodeSteps(2)).isInstanceOf(IllegalArgumentException.class);

        EnvState state = step(env, 0, 0, 1);

        assertThat(IntStream.range(0, 4).mapToObj(state::truncated)).containsExactly(false, true, true, true);
        assertThat(IntStream.range(0, 4).mapToObj(state::shortened))
                .as("a real ending is not a cut")
                .containsExactly(false, true, false, true);
    }
}
