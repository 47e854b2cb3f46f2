package dev.canter.env;

import static dev.canter.env.Traces.step;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.management.ThreadMXBean;
import dev.canter.common.BadInputException;
import dev.canter.env.space.ActionSpace;
import dev.canter.env.space.Actions;
import dev.canter.env.space.EnvSpec;
import dev.canter.env.space.Group;
import dev.canter.env.space.ObservationSpace;
import dev.canter.env.space.Observations;
import java.io.DataInput;
import java.io.DataOutput;
import java.lang.management.ManagementFactory;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

class CallbackEnvTest {
    @Test
    void reportsAddUpBetweenDecisionsAndReturningTerminates() {
        try (VectorEnv env = ScriptedCallbackEnv.vector((episode, agent) -> {
            int first = agent.act(10).discrete();
            agent.reward(first);
            agent.elapse(0.5);
            agent.reward(0.25);
            agent.elapse(2);
            agent.metric("served", 1);
            agent.reward(agent.act(20).discrete());
            agent.metric("served", 2);
            agent.observation().put(30);
        })) {
            assertThat(env.initialize().observations().floats(0)).containsExactly(10);

            EnvState state = step(env, 3);
            assertThat(Traces.describe(state, 0)).isEqualTo("[20.0][3.25, 2.5, RUNNING, false, false, 1]");

            step(env, 2);
            assertThat(state.reward(0)).isEqualTo(2);
            assertThat(state.duration(0)).as("none was reported").isEqualTo(1);
            assertThat(state.outcome(0)).isEqualTo(Outcome.TERMINATED);
            assertThat(state.metrics()).containsExactly(2);
            assertThat(state.finalObservations().floats(0)).containsExactly(30);
            assertThat(state.observations().floats(0)).containsExactly(10);
        }
    }

    @Test
    void rewardsAndMetricsBeforeTheFirstDecisionCountButTimeDoesNot() {
        try (VectorEnv env = ScriptedCallbackEnv.vector((episode, agent) -> {
            agent.reward(5);
            agent.metric("served", 7);
            agent.elapse(100);
            agent.act(4);
            agent.reward(1);
        })) {
            EnvState state = step(env);

            assertThat(state.episodeReturn(0)).isEqualTo(6);
            assertThat(state.metrics()).containsExactly(7);
            assertThat(state.duration(0)).isEqualTo(1);
            assertThat(state.finalObservations().floats(0))
                    .as("the last one shown")
                    .containsExactly(4);
        }
    }

    @Test
    void aTruncatedEpisodeShowsItsLastObservation() {
        try (VectorEnv env = ScriptedCallbackEnv.vector((episode, agent) -> {
            agent.act(1);
            agent.observation().put(2);
            agent.truncate();
        })) {
            assertThat(step(env).outcome(0)).isEqualTo(Outcome.TRUNCATED);
            assertThat(env.state().finalObservations().floats(0)).containsExactly(2);
        }
    }

    @Test
    void everyKindOfGroupIsCopiedWhenItIsPut() {
        var space = ObservationSpace.of(Group.floats("f", 1), Group.bytes("b", 1), Group.ints("i", 1));
        ScriptedCallbackEnv simulator = new ScriptedCallbackEnv(
                EnvSpec.of(space, ActionSpace.discrete(2)).withActionMask(), (episode, agent) -> {
                    int[] reused = {3};
                    agent.observation().put("f", 1);
                    agent.observation().put("b", new byte[] {2});
                    agent.observation().put("i", reused);
                    agent.observation().mask(false, true);
                    reused[0] = -1;
                    agent.act();
                    agent.observation().put("f", 1);
                    agent.act();
                });
        try (VectorEnv env = simulator.lifted()) {
            Observations shown = env.initialize().observations();

            assertThat(shown.floats("f")).containsExactly(1);
            assertThat(shown.bytes("b")).containsExactly(2);
            assertThat(shown.ints("i")).containsExactly(3);
            assertThat(shown.bytes(ObservationSpace.ACTION_MASK)).containsExactly(0, 1);
            assertThatThrownBy(() -> step(env, 1)).hasMessageContaining("left out");
        }
    }

    @Test
    void anEpisodeWithoutADecisionIsSkipped() {
        AtomicInteger episodes = new AtomicInteger();
        try (VectorEnv env = ScriptedCallbackEnv.vector((episode, agent) -> {
            agent.reward(1);
            if (episodes.incrementAndGet() % 3 == 0) agent.act(episodes.get());
        })) {
            assertThat(env.initialize().observations().floats(0)).containsExactly(3);
            assertThat(step(env).episodeReturn(0)).isEqualTo(1);
        }
    }

    @Test
    void mistakesAreNamed() {
        assertRefused("without a decision 100 times", (episode, agent) -> {});
        assertRefused("no new observation", (episode, agent) -> agent.act());
        assertRefused("gave 2 ", (episode, agent) -> agent.act(1, 2));
        assertRefused("without a last observation", afterADecision(Agent::truncate));
        assertRefused("but not lost", afterADecision(agent -> agent.metric("lost", 1)));
        assertRefused("the solver diverged", afterADecision(agent -> agent.drop("the solver diverged")));
        assertRefused("the duration is -1.0", afterADecision(agent -> {
            agent.elapse(-1);
            agent.elapse(5);
        }));
    }

    private static ScriptedCallbackEnv.Script afterADecision(Consumer<Agent> then) {
        return (episode, agent) -> {
            agent.act(0);
            then.accept(agent);
        };
    }

    private static void assertRefused(String message, ScriptedCallbackEnv.Script script) {
        try (VectorEnv env = ScriptedCallbackEnv.vector(script)) {
            assertThatThrownBy(() -> step(env)).isInstanceOf(EnvException.class).hasMessageContaining(message);
        }
    }

    @Test
    void itCannotClaimToSaveItsState() {
        class Saving extends CallbackEnv implements Saveable {
            @Override
            public EnvSpec spec() {
                return ScriptedCallbackEnv.SPEC;
            }

            @Override
            protected void play(Episode episode, Agent agent) {}

            @Override
            public void save(DataOutput out) {}

            @Override
            public void load(DataInput in) {}
        }

        assertThatThrownBy(Saving::new).isInstanceOf(BadInputException.class).hasMessageContaining("remove Saveable");
    }

    @Test
    void aRowPlaysAlikeInAnyShard() {
        Supplier<Env> dice =
                () -> new ScriptedCallbackEnv(ScriptedCallbackEnv.SPEC.withTimeLimit(4), (episode, agent) -> {
                    do {
                        agent.reward(agent.act(episode.random().nextFloat()).discrete());
                    } while (episode.random().nextInt(4) > 0);
                });
        try (VectorEnv whole = VectorEnv.of(dice, new Shard(3, new EnvOptions(1)));
                VectorEnv part = VectorEnv.of(dice, new Shard(2, 1, new EnvOptions(1)))) {
            assertThat(Traces.run(part, 40).get(0))
                    .isEqualTo(Traces.run(whole, 40).get(whole.rows() - 1))
                    .contains("TERMINATED", "TRUNCATED");
        }
    }

    @Test
    void neitherThreadAllocatesInAStep() {
        ScriptedCallbackEnv simulator = new ScriptedCallbackEnv(ScriptedCallbackEnv.SPEC, (episode, agent) -> {
            for (float[] shown = {0}; ; ) {
                agent.reward(agent.act(shown).discrete());
                agent.elapse(2);
                agent.metric("served", 1);
            }
        });
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        try (VectorEnv env = simulator.lifted()) {
            Actions actions = Traces.actions(env);
            env.initialize();
            long simulatorThread = simulator.threads.get(0).getId();

            // Loading and compiling code allocates now and then; an allocation in the loop shows in every round.
            long least = Long.MAX_VALUE;
            for (int round = 0; round < 20 && least > 0; round++) {
                long theirs = threads.getThreadAllocatedBytes(simulatorThread);
                long ours = threads.getCurrentThreadAllocatedBytes();
                for (int step = 0; step < 200; step++) env.step(actions);
                ours = threads.getCurrentThreadAllocatedBytes() - ours;
                least = Math.min(least, ours + threads.getThreadAllocatedBytes(simulatorThread) - theirs);
            }

            assertThat(least).isZero();
        }
    }
}
