package dev.canter.policy.factory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.canter.env.Outcome;
import dev.canter.env.space.ActionSpace;
import dev.canter.env.space.EnvSpec;
import dev.canter.env.space.ObservationSpace;
import dev.canter.policy.AgentFixture;
import dev.canter.policy.MixedInputs;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GaussianOptionsTest {
    private static AgentFixture.Builder fixture(String options) {
        return MixedInputs.with(
                AgentFixture.of(EnvSpec.of(ObservationSpace.vector(1), ActionSpace.continuous(1, -1, 1))), options);
    }

    @ParameterizedTest(name = "{0}: {1}")
    @CsvSource({
        "use_log_std=true, 1",
        "log_std_init=-1, 0.367879",
        "use_softplus=true, 1.313262",
        "use_log_std=false, 1",
        "use_log_std=false max_std=0.5, 0.5",
        "use_log_std=false use_softplus=true, 1",
        "use_log_std=false use_softplus=true max_std=4, 1"
    })
    void theFirstDeviationIsTheSameForAParameterAndAnOutput(String options, double expected) {
        for (boolean free : new boolean[] {true, false}) {
            // An observation of zeros leaves only the head's bias.
            assertThat(deviation(fixture(options).policy("use_std_param", free).build()))
                    .isCloseTo(expected, withinPercentage(0.01));
        }
    }

    @ParameterizedTest(name = "{0}: a spread of {1} gives {2}")
    @CsvSource({
        "use_log_std=true, 9, 7.389056",
        "use_log_std=true, -12, 4.539993e-5",
        "clamp_std=false, 3, 20.085537",
        "clamp_std=false, 1e30, 22026.466",
        "use_softplus=true, 9, 7.389674",
        "use_log_std=false, 9, 1",
        "use_log_std=false, -9, 1e-6",
        "use_log_std=false, 0.25, 0.25",
        "use_log_std=false clamp_std=false, -1, 2.061154e-9",
        "use_log_std=false use_softplus=true, 0, 0.693147",
        "use_log_std=false use_softplus=true, 99, 1",
        "use_log_std=false use_softplus=true, -99, 1e-6",
        "use_log_std=false use_softplus=true clamp_std=false, 999, 999"
    })
    void theDeviationFollowsTheSpreadWithinItsBounds(String options, float spread, double expected) {
        AgentFixture fixture = fixture(options).policy("use_std_param", false).build();
        fixture.policy.parameters().get("action_head.bias").values().set(0, 1, spread);

        assertThat(deviation(fixture)).isCloseTo(expected, withinPercentage(0.01));
    }

    @Test
    void aTanhSquashesTheMeanAndNotTheDraws() {
        AgentFixture fixture = fixture("action_activation=tanh").build();
        fixture.policy.parameters().get("action_head.bias").values().set(0, 0, 2);
        float[] action = fixture.samples.actions().continuous();

        fixture.actor.chooseGreedily(fixture.samples, new int[] {0}, 1);
        assertThat((double) action[0]).isCloseTo(Math.tanh(2), within(1e-6));

        fixture.actor.sample(fixture.samples, new int[] {0}, 1, new Random[] {new Random(1)});
        assertThat((double) action[0])
                .isCloseTo(Math.tanh(2) + new Random(1).nextGaussian(), within(1e-6))
                .isGreaterThan(1);
    }

    @Test
    void aFreeSpreadThatWasPushedAgainstItsBoundCanComeBack() {
        AgentFixture.Builder builder = fixture("use_log_std=false").ppo("lr", 0.01);
        AgentFixture pushed = builder.ppo("entropy_coef", 10).build().train(0, 2);
        AgentFixture pulled = builder.ppo("entropy_coef", 0).build();
        pulled.policy.load(pushed.state());
        assertThat(pulled.policy.parameters().get("spread").values().get(0, 0)).isEqualTo(1);

        for (int round = 0; round < 5; round++) {
            pulled.collect(round);
            for (int slot : pulled.trainable()) {
                pulled.experience.record(
                        slot, -Math.abs(pulled.samples.actions().continuous()[slot]), 1, Outcome.TERMINATED);
            }
            pulled.learn();
        }

        assertThat(pulled.policy.parameters().get("spread").values().get(0, 0)).isLessThan(0.95f);
    }

    /** From the density at the mean. */
    private static double deviation(AgentFixture fixture) {
        fixture.actor.chooseGreedily(fixture.samples, new int[] {0}, 1);
        return Math.exp(-fixture.samples.logProbabilities()[0]) / Math.sqrt(2 * Math.PI);
    }
}
