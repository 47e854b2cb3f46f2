package dev.canter.policy.ppo;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.canter.env.Outcome;
import dev.canter.env.space.ActionSpace;
import dev.canter.env.space.EnvSpec;
import dev.canter.env.space.ObservationSpace;
import dev.canter.policy.AgentFixture;
import dev.canter.policy.Ranks;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Tasks of one step, whose reward depends on the second of two continuous values. */
class NoiseNarrowingTest {
    private static final EnvSpec TASK = EnvSpec.of(
            ObservationSpace.vector(1), ActionSpace.continuous(2, -1, 1).and(ActionSpace.discrete(3)));
    private static final DoubleUnaryOperator PEAK = draw -> Math.abs(draw + 0.8) < 0.05 ? 1 : 0;

    private static AgentFixture.Builder builder() {
        return AgentFixture.of(TASK)
                .rows(8)
                .ppo("num_steps", 256)
                .ppo("lr", 1e-9)
                .oneStep();
    }

    @Test
    void theValueThatMattersMovesToANarrowPeakAndTheOtherStays() {
        AgentFixture fixture = builder().build();
        Map<String, Double> metrics = respond(fixture.collect(0), PEAK).learn();

        assertThat(bias(fixture, 1)).isCloseTo(-0.8f, within(0.05f));
        assertThat(Math.exp(logDeviation(fixture, 1))).isBetween(0.03, 0.2);
        assertThat(logDeviation(fixture, 0)).isCloseTo(0, within(1e-6f));
        assertThat(metrics.get("narrowed_entropy")).isCloseTo(-logDeviation(fixture, 1), within(1e-6));
    }

    static Stream<Named<DoubleUnaryOperator>> broadRewards() {
        var random = new Random(1);
        return Stream.of(
                Named.of("a cost for large actions", draw -> -draw * draw),
                Named.of("a slope", Math::exp),
                Named.of("a step", draw -> draw > 0.6 ? 1 : 0),
                Named.of("rare luck", _ -> random.nextInt(500) == 0 ? 1 : 0));
    }

    @ParameterizedTest
    @MethodSource("broadRewards")
    void explorationGoesOnUnder(DoubleUnaryOperator reward) {
        AgentFixture fixture = builder().build();
        for (int round = 0; round < 10; round++) {
            respond(fixture.collect(round), reward).learn();
        }

        assertThat(logDeviation(fixture, 1)).isCloseTo(0, within(1e-6f));
    }

    @Test
    void drawsFromBeforeANarrowingDoNotCauseAnother() {
        AgentFixture fixture = builder().build();
        respond(fixture.collect(0), PEAK).learn();
        float once = logDeviation(fixture, 1);
        fixture.learn();

        assertThat(logDeviation(fixture, 1)).isCloseTo(once, within(1e-6f));
    }

    @Test
    void ranksNarrowAlike() throws Exception {
        List<AgentFixture> rigs = Ranks.run(ranks -> {
            AgentFixture fixture = builder().ranks(ranks, 8 * ranks.rank()).build();
            respond(fixture.collect(0), PEAK).learn();
            return fixture;
        });

        assertThat(logDeviation(rigs.getFirst(), 1)).isLessThan(-1.5f);
        assertThat(rigs.getFirst().weights()).containsExactly(rigs.getLast().weights());
    }

    @Test
    void evidenceThatGathersOverRolloutsIsKeptThroughAResume() {
        AgentFixture.Builder few = builder().rows(1);
        AgentFixture unbroken = few.build();
        AgentFixture resumed = few.build();
        for (int round = 0; round < 4; round++) {
            respond(unbroken.collect(round), draw -> Math.abs(draw) < 0.02 ? 1 : 0)
                    .learn();
            respond(resumed.collect(round), draw -> Math.abs(draw) < 0.02 ? 1 : 0)
                    .learn();
            AgentFixture next = few.build();
            next.agent.loadResumeState(resumed.state());
            resumed = next;
        }

        assertThat(logDeviation(unbroken, 1)).isLessThan(-0.5f);
        assertThat(resumed.state().tensors()).isEqualTo(unbroken.state().tensors());
    }

    @Test
    void itCanBeSwitchedOff() {
        AgentFixture fixture = builder().ppo("narrow_noise", false).build();
        respond(fixture.collect(0), PEAK).learn();

        assertThat(logDeviation(fixture, 1)).isCloseTo(0, within(1e-6f));
    }

    private static AgentFixture respond(AgentFixture fixture, DoubleUnaryOperator reward) {
        Arrays.fill(fixture.samples.values(), 0);
        for (int slot = 0; slot < fixture.samples.slots(); slot++) {
            float draw = fixture.samples.actions().continuous()[2 * slot + 1];
            fixture.experience.record(slot, (float) reward.applyAsDouble(draw), 1, Outcome.TERMINATED);
        }
        return fixture;
    }

    private static float logDeviation(AgentFixture fixture, int value) {
        return fixture.policy.parameters().get("log_std").values().get(0, value);
    }

    private static float bias(AgentFixture fixture, int value) {
        return fixture.policy.parameters().get("action_head.bias").values().get(0, 3 + value);
    }
}
