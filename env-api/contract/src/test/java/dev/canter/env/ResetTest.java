package dev.canter.env;

import static dev.canter.env.Traces.describe;
import static dev.canter.env.Traces.observation;
import static dev.canter.env.Traces.repeat;
import static dev.canter.env.Traces.run;
import static dev.canter.env.Traces.step;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.canter.env.space.Observations;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ResetTest {
    @Test
    void anEndedRowShowsTheOldEndingBesideTheNewStart() {
        EnvState state = repeat(ScriptedEnv.vector(1, it -> it.at(3, Step::terminate)), 3);

        assertThat(state.reward(0)).isEqualTo(3);
        assertThat(state.terminated(0)).isTrue();
        assertThat(state.episodeReturn(0)).isEqualTo(1 + 2 + 3);
        assertThat(state.episodeLength(0)).isEqualTo(3);
        assertThat(state.finalObservations().floats(0)).containsExactly(3);
        assertThat(state.observations().floats(0)).containsExactly(0);
        assertThat(state.steps(0)).isZero();
    }

    @Test
    void threeStepEpisodesHaveNoMadeUpStepWhicheverWayTheyAreWritten() {
        Shard shard = new Shard(1, new EnvOptions(1).withMaxEpisodeSteps(3));
        VectorEnv allocating = ScriptedEnv.vector(shard, unused -> {});
        VectorEnv reusing = ScriptedEnv.vector(shard, it -> {
            float[] buffer = new float[1];
            it.onObserve = out -> {
                buffer[0] = it.count;
                out.put(buffer);
                buffer[0] = Float.NaN;
            };
        });

        for (VectorEnv env : List.of(allocating, reusing, new ScriptedVectorEnv(shard))) {
            List<String> transitions = new ArrayList<>();
            for (int i = 0; i < 6; i++) {
                float from = env.initialize().observations().floats(0)[0];
                EnvState state = step(env);
                Observations to = state.truncated(0) ? state.finalObservations() : state.observations();
                transitions.add((int) from + ">" + (int) to.floats(0)[0]);
            }
            assertThat(transitions).containsExactly("0>1", "1>2", "2>3", "0>1", "1>2", "2>3");
        }
    }

    @Test
    void finalObservationsAreWhatATwinWithoutAutomaticResetShows() {
        VectorEnv env = RandomWalkEnv.vector(4, 2);
        VectorEnv twin = RandomWalkEnv.vector(4, 2);
        twin.setAutoReset(false);

        do {
            step(env);
            assertThat(step(twin).finalObservations()).isNull();
        } while (env.state().finalObservations() == null);

        for (int row = 0; row < 4; row++) {
            assertThat(observation(env.state().finalObservations(), row))
                    .isEqualTo(observation(twin.state().observations(), row));
        }
    }

    @Test
    void aStepThatEndsNoRowResetsNothingAndDrawsNothing() {
        ScriptedVectorEnv env = new ScriptedVectorEnv(2);
        step(env, 1);
        env.calls.clear();

        assertThat(step(env).finalObservations()).isNull();
        assertThat(env.calls).noneMatch(call -> call.startsWith("reset"));
        assertThat(env.episode(1).random().nextLong())
                .isEqualTo(new ScriptedVectorEnv(2).episode(1).random().nextLong());
    }

    @Test
    void rowsThatEndTogetherAreResetInOneAscendingCall() {
        ScriptedVectorEnv env = new ScriptedVectorEnv(4);

        EnvState state = step(env, 1, 0, 1, 1);

        assertThat(env.calls).containsExactly("reset [0, 1, 2, 3]", "apply", "advance", "update", "reset [0, 2, 3]");
        assertThat(state.resetInfo().get("call")).containsExactly(2, 1, 2, 2);
    }

    @Test
    void resetInfoOfANewWidthStartsFromZeros() {
        VectorEnv env = ScriptedEnv.vector(
                2,
                it -> it.onReset =
                        episode -> episode.info("goal", it.resets == 1 ? new double[] {7} : new double[] {8, 9}));

        assertThat(env.initialize().resetInfo().get("goal")).containsExactly(7, 7);
        assertThat(env.reset(1).resetInfo().get("goal")).containsExactly(0, 0, 8, 9);
    }

    @Test
    void withoutAutomaticResetAnEndedRowBlocksSteppingUntilItIsReset() {
        ScriptedVectorEnv env = new ScriptedVectorEnv(3);
        env.setAutoReset(false);
        assertThat(step(env, 1, 0, 1).observations().floats(0)).containsOnly(1f);

        assertThatThrownBy(() -> step(env))
                .isInstanceOf(IllegalStateException.class)
                .hasMessageContaining("[0, 2]");
        assertThat(env.reset(2).terminated(2)).isFalse();
        assertThat(env.state().terminated(0)).isTrue();
        assertThatThrownBy(() -> step(env)).hasMessageContaining("[0]");
        env.reset(0);

        assertThat(step(env).observations().floats(0)).containsExactly(1, 2, 1);
    }

    @Test
    void aSelectedResetClearsItsRowsAndNoOthers() {
        ScriptedVectorEnv env = new ScriptedVectorEnv(new Shard(3, new EnvOptions(1)));
        String untouched = describe(repeat(env, 2), 1);

        EnvState state = env.reset(2, 0);

        assertThat(env.calls).endsWith("reset [2, 0]");
        assertThat(describe(state, 1)).isEqualTo(untouched);
        assertThat(describe(state, 2)).isEqualTo("[0.0][0.0, 1.0, RUNNING, false, false, 0]");
        step(env, 1, 1, 1);
        assertThat(IntStream.range(0, 3).mapToObj(state::episodeReturn)).containsExactly(1.0, 6.0, 1.0);
    }

    @Test
    void badSelectionsAreRefusedWithNothingChanged() {
        VectorEnv env = RandomWalkEnv.vector(3, 1);
        VectorEnv twin = RandomWalkEnv.vector(3, 1);
        assertThatThrownBy(() -> env.reset(0)).isInstanceOf(IllegalStateException.class);
        assertThat(run(env, 2)).isEqualTo(run(twin, 2));

        assertThatThrownBy(() -> env.reset(0, 1, 2, 1))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining("row 1");
        assertThatThrownBy(() -> env.reset(0, 3))
                .isInstanceOf(IndexOutOfBoundsException.class)
                .hasMessageContaining("0 to 2");
        assertThatThrownBy(() -> env.reset(-1)).isInstanceOf(IndexOutOfBoundsException.class);
        assertThatThrownBy(() -> env.resetToEpisode(3, 0)).isInstanceOf(IndexOutOfBoundsException.class);
        env.reset(new int[0]);

        assertThat(run(env, 20)).isEqualTo(run(twin, 20));
    }

    @Test
    void anEpisodePublishesTheLastValueOfEachMetricAndPassesNoneOn() {
        VectorEnv env = ScriptedEnv.vector(1, it -> {
            it.spec = ScriptedEnv.SPEC.withMetrics("never", "early").withTimeLimit(3);
            it.onStep = step -> {
                if (it.resets == 1 && it.count < 3) step.metric("early", it.count);
            };
        });

        assertThat(repeat(env, 3).metrics()).containsExactly(Double.NaN, 2);
        assertThat(repeat(env, 3).metrics()).containsExactly(Double.NaN, Double.NaN);
    }

    @Test
    void aDurationLastsForOneStep() {
        VectorEnv env = ScriptedEnv.vector(1, it -> it.at(1, step -> step.duration(2.5)));

        assertThat(step(env).duration(0)).isEqualTo(2.5f);
        assertThat(step(env).duration(0)).isEqualTo(1);
    }
}
