package dev.canter.policy.ppo;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.canter.env.settings.Binder;
import dev.canter.policy.AgentFixture;
import dev.canter.policy.TestSpaces;
import dev.canter.policy.agent.AgentManager;
import dev.canter.policy.config.PpoConfig;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class LearningRateTest {
    @ParameterizedTest
    @CsvSource({"false, 0.25, 1", "true, 0, 1", "true, 0.25, 0.75", "true, 1.5, 0"})
    void linearSchedulesFollowTheProgress(boolean decay, double progress, double factor) {
        AgentFixture fixture = AgentFixture.of(TestSpaces.CATEGORICAL)
                .ppo("use_linear_lr_decay", decay)
                .ppo("use_linear_clip_decay", decay)
                .build();
        AgentFixture constant =
                AgentFixture.of(TestSpaces.CATEGORICAL).ppo("lr", 3e-4 * factor).build();
        fixture.progress = progress;
        assertThat(fixture.agent.learningRate()).isEqualTo(3e-4 * factor);
        assertThat(fixture.collect(0).learn())
                .containsEntry("learning_rate", 3e-4 * factor)
                .containsEntry("clip_param", 0.2 * factor);
        assertThat(fixture.weights()).isEqualTo(constant.train(0, 1).weights());
    }

    @ParameterizedTest(name = "{0} at a divergence of {1} becomes {2}")
    @CsvSource({
        "3e-3, 0.021, 2e-3",
        "3e-3, 0.01, 3e-3",
        "2e-3, 0.004, 3e-3",
        "2e-3, 0, 2e-3",
        "9e-3, 0.001, 1e-2",
        "1.1e-5, 1, 1e-5",
        "1e-6, 1, 1e-6",
        "0.05, 0.001, 0.05"
    })
    void theAdaptiveRateMovesAgainstTheDivergenceWithinLimits(double start, double divergence, double expected) {
        var rate = new AdaptiveLearningRate(Binder.bind(PpoConfig.class, "rl.ppo", Map.of("rl.ppo.lr", start)));
        rate.adapt(divergence);
        assertThat(rate.rate()).isCloseTo(expected, withinPercentage(1e-9));
    }

    @ParameterizedTest
    @EnumSource
    void anUpdateAdaptsAfterEveryStepThatMovedThePolicy(TestSpaces task) {
        AgentFixture.Builder builder =
                AgentFixture.of(task).ppo("use_adaptive_lr", true).ppo("lr", 1e-3);
        assertThat(builder.ppo("desired_kl", 1).build().train(0, 1).agent.learningRate())
                .isCloseTo(1e-3 * 3.375, within(1e-12));
        assertThat(builder.ppo("desired_kl", 1e-12).build().train(0, 1).agent.learningRate())
                .isCloseTo(1e-3 / 3.375, within(1e-12));
    }

    @Test
    void aResumeKeepsTheAdaptedRateUnlessTheSettingChanged() {
        AgentFixture.Builder builder = AgentFixture.of(TestSpaces.GAUSSIAN).ppo("use_adaptive_lr", true);
        AgentFixture fixture = builder.build().train(0, 1);
        AgentManager same = builder.build().agent;
        AgentManager changed = builder.ppo("lr", 1e-4).build().agent;
        same.loadResumeState(fixture.state());
        changed.loadResumeState(fixture.state());
        assertThat(same.learningRate()).isEqualTo(fixture.agent.learningRate()).isNotEqualTo(3e-4);
        assertThat(changed.learningRate()).isEqualTo(1e-4);
    }
}
