package dev.canter.policy.learning;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.canter.env.Outcome;
import dev.canter.policy.AgentFixture;
import dev.canter.policy.Ranks;
import dev.canter.policy.TestSpaces;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** With values of 0 and a lambda of 0, a step's return is the reward that is learned from. */
class RewardUnitsTest {
    private static final int STEPS = 128;
    private static final IntFunction<Outcome> ENDLESS = _ -> Outcome.RUNNING;

    private final AgentFixture.Builder builder = builder();

    private static AgentFixture.Builder builder() {
        return AgentFixture.of(TestSpaces.CATEGORICAL)
                .rows(1)
                .ppo("num_steps", STEPS)
                .ppo("tau", 0);
    }

    @ParameterizedTest
    @ValueSource(doubles = {1e-20, 1e20})
    void theUnitOfRewardsPlaysNoPart(double unit) {
        assertThat(learned(builder.build(), step -> unit * sign(step), ENDLESS))
                .containsExactly(learned(builder.build(), RewardUnitsTest::sign, ENDLESS), within(1e-5f));
    }

    @Test
    void aSizeIsCutDownTwiceAndCountsInFullTheThirdTime() {
        AgentFixture fixture = builder.build();
        for (double expected : new double[] {99, 99, 1e6}) {
            float[] rewards = learned(fixture, step -> step == 6 ? 1e6 : step % 2 == 0 ? 0 : -1, ENDLESS);
            assertThat((double) rewards[6] / -rewards[1]).isCloseTo(expected, within(expected * 1e-5));
        }
        assertThat(fixture.storage.metrics()).containsEntry("limited_rollouts", 2.0);
    }

    @Test
    void aGlitchThatLastsAMomentOnAllRanksCameOnlyOnce() throws Exception {
        List<float[]> rewards = Ranks.run(ranks -> learned(
                builder().ranks(ranks, ranks.rank()).build(),
                step -> step >= 28 && step < 36 ? -1e9 : step % 4 == 0 ? 1 : 0,
                ENDLESS));

        assertThat(rewards).allSatisfy(own -> assertThat(own[30] / own[0]).isCloseTo(-100, within(1e-3f)));
    }

    @Test
    void aGlitchIsCutDownAlsoAmongRewardsThatAreAllEqual() {
        AgentFixture fixture = builder.build();
        learned(fixture, _ -> 2, ENDLESS);
        float[] rewards = learned(fixture, step -> step == 6 ? 1e9 : 2, ENDLESS);

        assertThat(rewards[6] / rewards[0]).isCloseTo(101, within(1e-3f));
    }

    @Test
    void aUsualRewardNearZeroCutsNothingDown() {
        AgentFixture fixture = builder.build();
        learned(fixture, step -> step < 10 ? sign(step) : 1e-6, ENDLESS);

        assertThat(fixture.storage.metrics()).isEmpty();
    }

    @Test
    void theFirstRewardOfASparseTaskCountsInFull() {
        AgentFixture fixture = builder.build();
        learned(fixture, _ -> 0, ENDLESS);

        assertThat(learned(fixture, step -> step == 127 ? 1e4 : 0, ENDLESS)[127])
                .isCloseTo(16.03f, within(0.01f));
        assertThat(fixture.storage.metrics()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(doubles = {0.99, 1})
    void aFixedIncomeIsSubtractedFromEpisodesOfOneLength(double gamma) {
        builder.ppo("gamma", gamma);
        IntFunction<Outcome> endings = step -> step % 20 == 19 ? Outcome.TERMINATED : Outcome.RUNNING;

        assertThat(learned(builder.build(), step -> 100 + sign(step), endings))
                .containsExactly(learned(builder.build(), RewardUnitsTest::sign, endings), within(1e-4f));
    }

    @Test
    void anIncomeIsFoundAlsoIfTheFirstRewardsAreAllEqual() {
        AgentFixture fixture = builder.build();
        learned(fixture, _ -> 100, ENDLESS);

        assertThat(learned(fixture, step -> 100 + sign(step), ENDLESS))
                .containsExactly(learned(builder.build(), RewardUnitsTest::sign, ENDLESS), within(1e-4f));
    }

    @Test
    void anEpisodeThatEndsEarlyLosesAllTheIncomeThatItWouldHaveEarned() {
        AgentFixture fixture = builder.build();
        learned(fixture, step -> 100 + sign(step), ENDLESS);
        float[] rewards = learned(
                fixture,
                step -> 100 + sign(step),
                step -> step == 9 || step == 29 ? Outcome.TERMINATED : Outcome.RUNNING);

        assertThat(rewards[9] / rewards[0]).isCloseTo(99 - 100 / (1 - 0.99f), within(1f));
    }

    @Test
    void episodesThatAResumeRestartedDoNotPassForAnotherLength() {
        IntFunction<Outcome> endings = step -> step % 20 == 19 ? Outcome.TERMINATED : Outcome.RUNNING;
        AgentFixture before = builder.build();
        learned(before, step -> 100 + sign(step), endings);
        AgentFixture resumed = builder.build();
        resumed.agent.loadResumeState(before.state());
        resumed.storage.forgetEpisodes();
        float[] rewards = learned(resumed, step -> 100 + sign(step), endings);

        assertThat(rewards[19] / rewards[0]).isCloseTo(-1, within(1e-4f));
    }

    @Test
    void aResumeStateOfFormat1KeepsItsIncomeAndItsUnitOfTime() {
        AgentFixture before = builder.build();
        learned(before, RewardUnitsTest::sign, ENDLESS);
        AgentFixture resumed = builder.build();
        resumed.storage.load(before.state()
                .select(name -> name.startsWith("rewards.returns.") || name.equals("rewards.running_returns")));
        for (int step = 0; step < STEPS; step++) {
            resumed.experience.record(step, (float) (100 + sign(step)), 3, Outcome.RUNNING);
        }
        compute(resumed);

        assertThat(resumed.experience.returns()[1] / resumed.experience.returns()[0])
                .isCloseTo(99f / 101, within(1e-5f));
        assertThat(resumed.experience.discount(0, 0.5)).isEqualTo(0.125);
    }

    @Test
    void aSmallCostForEachStepIsKept() {
        float[] rewards = learned(builder.build(), step -> -2 + sign(step), ENDLESS);

        assertThat(rewards[1] / rewards[0]).isCloseTo(3, within(1e-5f));
    }

    @Test
    void gammaIsTheDiscountOfTheFirstRolloutsMeanStep() {
        AgentFixture fixture = builder.build();
        elapse(fixture, _ -> 0);
        elapse(fixture, step -> 1000 + 500 * sign(step));
        elapse(fixture, _ -> 3000);

        assertThat(fixture.experience.discount(0, 0.5)).isEqualTo(0.125);
        assertThat(fixture.storage.metrics()).containsEntry("time_unit", 1000.0);
    }

    @Test
    void aWildDurationCountsAsAHundredUsualOnes() {
        AgentFixture fixture = builder.build();
        elapse(fixture, step -> step == 0 ? 1e12 : 128);

        assertThat(fixture.storage.metrics()).containsEntry("time_unit", 227.0);
    }

    @Test
    void aStatedUnitOfTimeIsTakenAsItIs() {
        AgentFixture fixture = builder.ppo("time_unit", 2).build();
        elapse(fixture, _ -> 6);

        assertThat(fixture.experience.discount(0, 0.5)).isEqualTo(0.125);
    }

    private static double sign(int step) {
        return step % 2 == 0 ? 1 : -1;
    }

    private static void elapse(AgentFixture fixture, IntToDoubleFunction duration) {
        for (int step = 0; step < STEPS; step++) {
            fixture.experience.record(step, 0, (float) duration.applyAsDouble(step), Outcome.RUNNING);
        }
        compute(fixture);
    }

    private static float[] learned(AgentFixture fixture, IntToDoubleFunction reward, IntFunction<Outcome> outcome) {
        for (int step = 0; step < STEPS; step++) {
            fixture.experience.record(step, (float) reward.applyAsDouble(step), 1, outcome.apply(step));
        }
        compute(fixture);
        return Arrays.copyOf(fixture.experience.returns(), STEPS);
    }

    private static void compute(AgentFixture fixture) {
        fixture.storage.endRollout(STEPS);
        fixture.storage.computeReturns();
    }
}
