package dev.canter.policy.learning;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.canter.env.Outcome;
import dev.canter.policy.AgentFixture;
import dev.canter.policy.Numerics;
import dev.canter.policy.TestSpaces;
import java.util.Arrays;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReturnsTest {
    private final AgentFixture.Builder builder = AgentFixture.of(TestSpaces.CATEGORICAL)
            .rows(1)
            .ppo("gamma", 0.9)
            .ppo("tau", 0.5)
            .ppo("normalize_rewards", false)
            .ppo("time_unit", 1);

    @ParameterizedTest
    @CsvSource({
        "TRUNCATED, true, 1, 5.5",
        "TRUNCATED, false, 1, 1",
        "TERMINATED, true, 1, 1",
        "TRUNCATED, true, 2, 5.05",
        "RUNNING, true, 1, 7.3",
        "RUNNING, true, 2, 6.67"
    })
    void aStepContinuesWithTheValueThatItsEndingCallsFor(
            Outcome outcome, boolean bootstrap, float duration, float target) {
        AgentFixture fixture = builder.ppo("bootstrap_truncation", bootstrap).build();
        fixture.samples.values()[0] = 2;
        fixture.samples.values()[1] = 7;
        fixture.experience.finalValues()[0] = 5;
        fixture.experience.record(0, 1, duration, outcome);
        compute(fixture, 1);
        assertThat(fixture.experience.returns()[0]).isCloseTo(target, within(1e-6f));
        assertThat(fixture.experience.advantages()[0]).isCloseTo(target - 2, within(1e-6f));
    }

    @Property(seed = "1")
    void advantagesAreSumsWithinTheirOwnEpisode(
            @ForAll @IntRange(max = 5) int boundary, @ForAll boolean truncated, @ForAll boolean gae) {
        AgentFixture fixture = builder.ppo("use_gae", gae).build();
        var random = new Random(boundary);
        float[] values = fixture.samples.values();
        System.arraycopy(Numerics.gaussians(7, random), 0, values, 0, 7);
        Arrays.fill(fixture.experience.finalValues(), 3);
        Outcome ending = truncated ? Outcome.TRUNCATED : Outcome.TERMINATED;
        for (int step = 0; step < 6; step++) {
            fixture.experience.record(step, random.nextFloat(), 1, step == boundary ? ending : Outcome.RUNNING);
        }
        compute(fixture, 6);
        for (int step = 0; step < 6; step++) {
            double sum = 0;
            for (int later = step; later <= (step <= boundary ? boundary : 5); later++) {
                double next = later != boundary ? values[later + 1] : truncated ? 3 : 0;
                sum += Math.pow(gae ? 0.45 : 0.9, later - step)
                        * (fixture.experience.reward(later) + 0.9 * next - values[later]);
            }
            assertThat(fixture.experience.advantages()[step]).isCloseTo((float) sum, within(1e-5f));
        }
    }

    @Test
    void aDroppedStepIsNotLearnedFromAndTheOneBeforeItBootstraps() {
        AgentFixture fixture = builder.build();
        fixture.samples.values()[1] = 5;
        fixture.experience.record(0, 1, 1, Outcome.RUNNING);
        fixture.experience.record(1, Float.NaN, Float.NaN, Outcome.DROPPED);
        fixture.experience.record(2, 100, 1, Outcome.RUNNING);
        compute(fixture, 3);
        assertThat(fixture.experience.returns()[0]).isEqualTo(5.5f);
        assertThat(fixture.trainable()).containsExactly(0, 2);
    }

    @Test
    void rewardsAreDividedByTheDeviationOfAReturnThatRunsAcrossRollouts() {
        AgentFixture fixture =
                builder.ppo("normalize_rewards", true).ppo("gamma", 0.5).build();
        fixture.experience.record(0, 4, 1, Outcome.RUNNING);
        compute(fixture, 1);
        assertThat(fixture.experience.returns()[0])
                .as("no deviation yet, so a hundredth of the mean stands in")
                .isEqualTo(100);

        fixture.experience.record(0, 8, 1, Outcome.TERMINATED);
        fixture.experience.record(1, Float.NaN, 1, Outcome.DROPPED);
        compute(fixture, 2);
        assertThat(fixture.experience.returns()[0])
                .as("returns 4 and 10 deviate by 3")
                .isCloseTo(8 / 3f, within(1e-6f));

        fixture.experience.record(0, 7, 1, Outcome.TERMINATED);
        compute(fixture, 1);
        assertThat(fixture.experience.returns()[0])
                .as("4, 10 and 7")
                .isCloseTo((float) (7 / Math.sqrt(6)), within(1e-6f));
    }

    private static void compute(AgentFixture fixture, int steps) {
        fixture.storage.endRollout(steps);
        fixture.storage.computeReturns();
    }
}
