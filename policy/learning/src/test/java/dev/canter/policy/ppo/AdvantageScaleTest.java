package dev.canter.policy.ppo;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import org.junit.jupiter.api.Test;

class AdvantageScaleTest {
    @Test
    void aRolloutWithoutTheRareLossIsScaledAsOneWithIt() {
        var scale = new AdvantageScale(20);
        assertThat(scale.update(1 + 16, 1)).isCloseTo(1 / Math.sqrt(17), within(1e-8));
        assertThat(scale.update(1, 1)).as("the tail is 8 on average").isCloseTo(1 / 3.0, within(1e-8));
    }

    @Test
    void theBulkIsFollowedAtOnce() {
        var scale = new AdvantageScale(20);
        scale.update(100, 100);
        assertThat(scale.update(4, 4)).isCloseTo(0.5, within(1e-8));
    }

    @Test
    void aWindowOfOneScalesEachRolloutByItsOwnDeviation() {
        var scale = new AdvantageScale(1);
        scale.update(100, 1);
        assertThat(scale.update(4, 3)).isCloseTo(0.5, within(1e-8));
    }

    @Test
    void aRolloutThatIsNotFiniteLeavesNoTrace() {
        var scale = new AdvantageScale(20);
        scale.update(Double.NaN, Double.NaN);
        assertThat(scale.update(4, 4)).isCloseTo(0.5, within(1e-8));
    }
}
