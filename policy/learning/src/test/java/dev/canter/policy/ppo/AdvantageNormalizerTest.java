package dev.canter.policy.ppo;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.canter.common.ParallelFor;
import dev.canter.env.settings.Binder;
import dev.canter.policy.Collective;
import dev.canter.policy.config.PpoConfig;
import java.util.Map;
import org.junit.jupiter.api.Test;

class AdvantageNormalizerTest {
    @Test
    void aRolloutWithoutTheRareLossIsScaledAsOneWithIt() {
        AdvantageNormalizer normalizer = withWindow(20);
        normalizer.updateScale(1 + 16, 1);
        assertThat(normalizer.scale()).isCloseTo(1 / Math.sqrt(17), within(1e-8));
        normalizer.updateScale(1, 1);
        assertThat(normalizer.scale()).as("the tail is 8 on average").isCloseTo(1 / 3.0, within(1e-8));
    }

    @Test
    void theBulkIsFollowedAtOnce() {
        AdvantageNormalizer normalizer = withWindow(20);
        normalizer.updateScale(100, 100);
        normalizer.updateScale(4, 4);
        assertThat(normalizer.scale()).isCloseTo(0.5, within(1e-8));
    }

    @Test
    void aWindowOfOneScalesEachRolloutByItsOwnDeviation() {
        AdvantageNormalizer normalizer = withWindow(1);
        normalizer.updateScale(100, 1);
        normalizer.updateScale(4, 3);
        assertThat(normalizer.scale()).isCloseTo(0.5, within(1e-8));
    }

    @Test
    void aRolloutThatIsNotFiniteLeavesNoTrace() {
        AdvantageNormalizer normalizer = withWindow(20);
        normalizer.updateScale(Double.NaN, Double.NaN);
        normalizer.updateScale(4, 4);
        assertThat(normalizer.scale()).isCloseTo(0.5, within(1e-8));
    }

    private static AdvantageNormalizer withWindow(int rollouts) {
        PpoConfig config = Binder.bind(PpoConfig.class, "rl.ppo", Map.of("rl.ppo.advantage_window", rollouts));
        return new AdvantageNormalizer(config, new ParallelFor(1), Collective.LOCAL);
    }
}
