package dev.canter.env;

import static dev.canter.env.Traces.describe;
import static dev.canter.env.Traces.repeat;
import static dev.canter.env.Traces.run;
import static dev.canter.env.Traces.step;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.canter.env.space.ActionSpace;
import dev.canter.env.space.Actions;
import dev.canter.env.space.EnvSpec;
import dev.canter.env.space.ObservationSpace;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class LifecycleTest {
    @Test
    void initialisationShowsFirstObservationsAndNoEnding() {
        VectorEnv env = RandomWalkEnv.vector(3, 1);

        EnvState state = env.initialize();

        assertThat(state.observations().space()).isEqualTo(RandomWalkEnv.SPEC.observations());
        assertThat(state.observations().floats("place")).hasSize(6).doesNotContain(Float.NaN);
        assertThat(state.observations().floats("place")[4]).isBetween(-1f, 1f).isNotZero();
        assertThat(state.finalObservations()).isNull();
        assertThat(env.stepCounter()).isZero();
        for (int row = 0; row < 3; row++) {
            assertThat(describe(state, row)).endsWith("[0.0, 1.0, RUNNING, false, false, 0]");
        }
    }

    @Test
    void thereIsNoStateBeforeInitialisation() {
        assertThatThrownBy(RandomWalkEnv.vector(1, 1)::state)
                .isInstanceOf(IllegalStateException.class)
                .hasMessageContaining("initialize()");
    }

    @Test
    void firstStepOrFirstResetInitialisesAndItHappensOnce() {
        VectorEnv initialised = RandomWalkEnv.vector(3, 1);
        initialised.initialize();
        initialised.initialize();
        VectorEnv reset = RandomWalkEnv.vector(3, 1);
        reset.reset();

        assertThat(run(RandomWalkEnv.vector(3, 1), 30))
                .isEqualTo(run(initialised, 30))
                .isEqualTo(run(reset, 30));
    }

    @Test
    void aStepCallsEachHookOnceAndAddsOneToTheCounters() {
        ScriptedVectorEnv env = new ScriptedVectorEnv(2);
        repeat(env, 2);
        env.calls.clear();

        EnvState state = step(env);

        assertThat(env.calls).containsExactly("apply", "advance", "update");
        assertThat(env.stepCounter()).isEqualTo(3);
        assertThat(List.of(state.steps(0), state.steps(1))).containsOnly(3L);
        assertThat(state.observations().floats(0)).containsOnly(3f);
        env.reset();
        assertThat(env.stepCounter()).isEqualTo(3);
    }

    @Test
    void theCallersActionsAreNeitherChangedNorKept() {
        ScriptedVectorEnv env = new ScriptedVectorEnv(2);
        Actions actions = new Actions(env.spec().actions(), 2);
        actions.discrete()[1] = 1;

        EnvState state = env.step(actions);
        assertThat(actions.discrete()).containsExactly(0, 1);
        actions.discrete()[0] = 1;

        assertThat(state.outcome(0)).isEqualTo(Outcome.RUNNING);
        assertThat(step(env).outcome(0)).isEqualTo(Outcome.RUNNING);
    }

    @Test
    void eachRowReadsItsOwnPartsOfAMixedAction() {
        ActionSpace space = ActionSpace.discrete(3, 9).and(ActionSpace.continuous(2, -9, 9));
        List<String> seen = new ArrayList<>();
        VectorEnv env = VectorEnv.of(
                () -> new ScriptedEnv() {
                    @Override
                    public EnvSpec spec() {
                        return EnvSpec.of(ObservationSpace.vector(1), space);
                    }

                    @Override
                    public void step(Action action, Step step) {
                        seen.add(action.discrete() + " " + action.discrete(1) + " " + action.continuous() + " "
                                + action.continuous(1));
                        if (seen.size() > 2) action.discrete(2);
                    }
                },
                new Shard(2, new EnvOptions(1)));
        Actions actions = new Actions(space, 2);
        System.arraycopy(new int[] {1, 8, 2, 7}, 0, actions.discrete(), 0, 4);
        System.arraycopy(new float[] {3, 4, 5, 6}, 0, actions.continuous(), 0, 4);

        env.step(actions);

        assertThat(seen).containsExactly("1 8 3.0 4.0", "2 7 5.0 6.0");
        assertThatThrownBy(() -> env.step(actions))
                .isInstanceOf(EnvException.class)
                .hasMessageStartingWith("there is no discrete action 2");
    }

    @Test
    void aFailureFromTheSimulatorOnNeedsAFullReset() {
        VectorEnv env = ScriptedEnv.vector(2, it -> it.at(2, step -> step.reward(Double.NaN)));
        step(env);
        assertThatThrownBy(() -> step(env)).isInstanceOf(EnvException.class);

        assertThatThrownBy(() -> step(env))
                .isInstanceOf(IllegalStateException.class)
                .hasMessageContaining("reset()");
        assertThatThrownBy(() -> env.reset(0)).isInstanceOf(IllegalStateException.class);
        assertThatThrownBy(env::exportState).isInstanceOf(IllegalStateException.class);

        assertThat(env.reset().reward(0)).isZero();
        assertThat(step(env).reward(0)).isEqualTo(1);
    }

    @Test
    void aFailureBeforeTheSimulatorMovesLeavesItUsable() {
        ScriptedVectorEnv env = new ScriptedVectorEnv(1) {
            @Override
            protected void applyActions(Actions actions) {
                if (actions.discrete()[0] == 1) throw new IllegalArgumentException("no such control");
                super.applyActions(actions);
            }
        };
        step(env);

        assertThatThrownBy(() -> step(env, 1))
                .hasMessage("no such control [IllegalArgumentException] (step 1, applyActions())");

        assertThat(env.state().reward(0)).isEqualTo(1);
        assertThat(step(env).reward(0)).isEqualTo(2);
    }

    @Test
    void closingTwiceClosesEachInstanceOnceAndEndsAllUse() {
        List<ScriptedEnv> instances = new ArrayList<>();
        VectorEnv env = ScriptedEnv.vector(2, instances::add);

        env.close();
        env.close();

        assertThat(instances).extracting(it -> it.closes).containsExactly(1, 1);
        assertThatThrownBy(() -> step(env))
                .isInstanceOf(IllegalStateException.class)
                .hasMessageContaining("closed");
        assertThatThrownBy(env::reset).isInstanceOf(IllegalStateException.class);
    }

    @Test
    void diagnosticsDescribeTheSimulatorEvenIfItsProbeThrows() {
        ScriptedVectorEnv broken = new ScriptedVectorEnv(1) {
            @Override
            protected Map<String, Object> probe() {
                throw new IllegalStateException("no engine");
            }
        };
        ScriptedVectorEnv working = new ScriptedVectorEnv(1) {
            @Override
            protected Map<String, Object> probe() {
                return Map.of("engine", "2.1", "drift", Double.NaN, "gpu", Optimization.disabled("there is none"));
            }
        };

        assertThat(RandomWalkEnv.vector(1, 1).diagnostics())
                .containsEntry("backend_type", RandomWalkEnv.class.getName())
                .containsEntry("can_save_state", true)
                .containsEntry("available", false);
        assertThat(broken.diagnostics())
                .containsEntry("available", false)
                .containsEntry("unavailable_reason", "IllegalStateException: no engine");
        assertThat(working.diagnostics())
                .containsEntry("available", true)
                .containsEntry(
                        "diagnostics",
                        Map.of("gpu", Map.of("requested", true, "enabled", false, "disable_reason", "there is none")))
                .containsEntry("details", Map.of("engine", "2.1", "drift", "NaN"));
    }
}
