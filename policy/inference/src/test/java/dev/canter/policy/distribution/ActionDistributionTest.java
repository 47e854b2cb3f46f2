package dev.canter.policy.distribution;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.canter.env.space.ActionSpace;
import dev.canter.env.space.Actions;
import dev.canter.env.space.EnvSpec;
import dev.canter.env.space.ObservationSpace;
import dev.canter.policy.Numerics;
import dev.canter.policy.Samples;
import dev.canter.policy.SmallPolicies;
import dev.canter.policy.network.NetworkPolicy;
import dev.canter.policy.spec.GaussianSpec;
import java.util.Random;
import org.apache.commons.math3.stat.descriptive.SummaryStatistics;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ActionDistributionTest {
    private final NetworkPolicy policy = SmallPolicies.of(
            EnvSpec.of(ObservationSpace.vector(1), ActionSpace.discrete(3).and(ActionSpace.continuous(1, -1, 1)))
                    .withActionMask(),
            new GaussianSpec(true, false, false, true, false, (float) Math.log(2), -10, 2));
    private final Samples samples = new Samples(policy.spec(), 1, true);
    private final ActionDistribution distribution = new ActionDistribution(policy.spec(), policy.parameters());

    @BeforeEach
    void allowTheFirstAndLastOptionAtOddsOfOneToThree() {
        System.arraycopy(new byte[] {1, 0, 1}, 0, samples.observations().bytes(ObservationSpace.ACTION_MASK), 0, 3);
        read(0, 50, (float) Math.log(3), 1.7f);
    }

    @Test
    void drawsFollowTheProbabilitiesAndTheMask() {
        var random = new Random(1);
        int[] counts = new int[3];
        var moments = new SummaryStatistics();
        for (int i = 0; i < 20_000; i++) {
            distribution.choose(samples, 0, random);
            counts[samples.actions().discrete()[0]]++;
            moments.addValue(samples.actions().continuous()[0]);
        }
        assertThat(counts[1]).isZero();
        assertThat(counts[2]).isCloseTo(15_000, within(200));
        assertThat(moments.getMean()).isCloseTo(1.7, within(0.05));
        assertThat(moments.getVariance()).isCloseTo(4, within(0.15));
    }

    @Test
    void theRolloutKeepsTheDrawnValueAndTheEnvironmentGetsTheBoundedOne() {
        distribution.choose(samples, 0, null);
        Actions delivered = new Actions(samples.actions().space(), 2);
        policy.newActor(1).deliver(samples, 0, delivered, 1);
        assertThat(samples.actions().continuous()[0]).isEqualTo(1.7f);
        assertThat(delivered.continuous()).containsExactly(0, 1);
        assertThat(delivered.discrete()).containsExactly(0, 2);
        assertThat((double) samples.logProbabilities()[0])
                .isCloseTo(Math.log(0.75 / (2 * Math.sqrt(2 * Math.PI))), within(1e-6));
    }

    @Test
    void theDivergenceIsExactAndFromTheKeptDistribution() {
        distribution.choose(samples, 0, null);
        policy.parameters().get("log_std").values().set(0, 0, 0);
        read(0, 0, 0, 0.7f);
        double categorical = 0.25 * Math.log(0.5) + 0.75 * Math.log(1.5);
        double gaussian = Math.log(0.5) + (4 + 1) / 2.0 - 0.5;
        assertThat(distribution.divergence(samples, 0)).isCloseTo(categorical + gaussian, within(1e-6));
        assertThat(distribution.entropy()).isCloseTo(Math.log(2 * Math.sqrt(2 * Math.PI * Math.E)), within(1e-6));
    }

    private void read(float... outputs) {
        distribution.beginBatch();
        distribution.read(Numerics.matrix(1, outputs.length, outputs), 0, samples, 0);
    }
}
