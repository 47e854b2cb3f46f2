package dev.canter.policy.ppo;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.canter.policy.AgentFixture;
import dev.canter.policy.Ranks;
import dev.canter.policy.TestSpaces;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EntropyWeightTest {
    /** Two values of deviation 1 have an entropy of 2.84, so a factor of -1 asks for less and one of -2 for more. */
    private static AgentFixture.Builder adaptive(double targetFactor) {
        return AgentFixture.of(TestSpaces.GAUSSIAN)
                .oneStep()
                .ppo("use_adaptive_entropy_pen", true)
                .ppo("entropy_target_factor", targetFactor)
                .ppo("lr", 0.01);
    }

    @ParameterizedTest(name = "a factor of {0}")
    @CsvSource({"-1, -0.01", "-2, 0.01"})
    void growsOnlyWhileTheEntropyIsBelowItsTarget(double factor, double logarithmicStep) {
        double weight = adaptive(factor).build().collect(0).learn().get("entropy_coef");

        assertThat(Math.log(weight / 0.01)).isCloseTo(logarithmicStep, within(1e-4));
    }

    @ParameterizedTest(name = "from {1} with a factor of {0}")
    @CsvSource({"5, 1.001e-4, 1e-4", "-5, 0.999, 1"})
    void staysWithinItsBounds(double factor, double start, double bound) {
        assertThat(adaptive(factor)
                        .ppo("entropy_coef", start)
                        .build()
                        .train(0, 2)
                        .collect(2)
                        .learn())
                .containsEntry("entropy_coef", bound);
    }

    @Test
    void weighsTheBonus() {
        assertThat(entropyAfterTraining(-5)).isGreaterThan(entropyAfterTraining(5));
    }

    private static double entropyAfterTraining(double factor) {
        return adaptive(factor)
                .ppo("entropy_coef", 0.1)
                .ppo("lr", 0.05)
                .build()
                .train(0, 20)
                .collect(20)
                .learn()
                .get("dist_entropy");
    }

    @Test
    void goesOnAfterAResumeUnlessItsSettingChanged() {
        AgentFixture unbroken = adaptive(-2).build().train(0, 5);
        AgentFixture resumed = adaptive(-2).build();
        AgentFixture changed = adaptive(-2).ppo("entropy_coef", 0.5).build();
        resumed.agent.loadResumeState(unbroken.state());
        changed.agent.loadResumeState(unbroken.state());

        assertThat(resumed.collect(5).learn()).isEqualTo(unbroken.collect(5).learn());
        assertThat(changed.collect(5).learn().get("entropy_coef")).isCloseTo(0.505, within(1e-3));
    }

    @Test
    void isTheSameOnAllRanks() throws Exception {
        List<Double> weights = Ranks.run(ranks -> adaptive(-2)
                .policy("use_std_param", false)
                .ranks(ranks, 4 * ranks.rank())
                .build()
                .train(0, 3)
                .collect(3)
                .learn()
                .get("entropy_coef"));

        assertThat(weights.getFirst()).isEqualTo(weights.getLast()).isGreaterThan(0.01);
    }
}
