package dev.canter.policy.ppo;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.canter.policy.AgentFixture;
import dev.canter.policy.Numerics;
import dev.canter.policy.TestSpaces;
import dev.canter.policy.checkpoint.Tensor;
import dev.canter.policy.kernel.Kernels;
import dev.canter.policy.learning.DivergenceException;
import dev.canter.policy.learning.Updater;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class SkippedStepsTest {
    private static final Updater.Rates RATES = new Updater.Rates(0.01, 0.2);

    @ParameterizedTest
    @MethodSource(Numerics.KERNELS)
    void aBadGradientIsCountedAndLeavesNoOtherTrace(Kernels kernels) {
        AgentFixture.Builder builder =
                AgentFixture.of(TestSpaces.MIXED).rows(24).oneStep().kernels(kernels);
        AgentFixture fixture = builder.build().train(0, 2).collect(2);
        fixture.storage.computeReturns();
        Map<String, Tensor> before = new TreeMap<>(fixture.state().tensors());
        int slot = fixture.trainable()[0];
        fixture.samples.observations().floats(0)[3 * slot] = Float.NaN;
        fixture.experience.advantages()[slot] = Float.NaN;

        assertThat(fixture.updater.update(fixture.storage, RATES))
                .containsEntry("skipped_steps", 1.0)
                .doesNotContainKey("value_loss");

        before.keySet().removeAll(List.of("optimizer.updates", "optimizer.skipped_steps", "optimizer.noise_narrowing"));
        assertThat(fixture.state().tensors()).containsAllEntriesOf(before);
        AgentFixture untouched = builder.build();
        untouched.agent.loadResumeState(fixture.state());
        assertThat(fixture.collect(3).learn())
                .containsEntry("skipped_steps", 1.0)
                .isEqualTo(untouched.collect(3).learn());
        assertThat(fixture.weights()).isEqualTo(untouched.weights());
    }

    @ParameterizedTest
    @ValueSource(strings = {"the predicted value", "the value loss", "the probability ratio", "the action loss"})
    void repeatsEndTheRunAndNameTheFirstBadQuantity(String quantity) {
        AgentFixture fixture = AgentFixture.of(TestSpaces.GAUSSIAN)
                .ppo("max_skipped_steps", 3)
                .build()
                .collect(0);
        fixture.storage.computeReturns();
        Arrays.fill(
                switch (quantity) {
                    case "the predicted value" -> fixture.samples.observations().floats(0);
                    case "the value loss" -> fixture.experience.returns();
                    case "the probability ratio" -> fixture.samples.logProbabilities();
                    default -> fixture.experience.advantages();
                },
                Float.NaN);
        float[] before = fixture.weights();
        assertThatThrownBy(() -> fixture.updater.update(fixture.storage, RATES))
                .isInstanceOf(DivergenceException.class)
                .hasMessageContainingAll("3 minibatches", quantity, "rl.ppo.lr");
        assertThat(fixture.weights()).isEqualTo(before);
    }

    @Test
    void aGoodStepStartsTheCountAgain() {
        AgentFixture fixture = AgentFixture.of(TestSpaces.GAUSSIAN)
                .oneStep()
                .ppo("max_skipped_steps", 2)
                .build();
        for (int round = 0; round < 5; round++) {
            fixture.collect(round);
            if (round % 2 == 0) Arrays.fill(fixture.samples.logProbabilities(), Float.NaN);
            assertThat(fixture.learn()).containsEntry("skipped_steps", (double) (round / 2 + 1));
        }
    }

    @ParameterizedTest
    @ValueSource(floats = {-1e4f, 1e4f})
    void theNoiseStaysPositiveAndFinite(float logStd) {
        AgentFixture fixture = AgentFixture.of(TestSpaces.GAUSSIAN).oneStep().build();
        fixture.policy.parameters().get("log_std").values().set(0, 0, logStd);
        Map<String, Double> metrics = fixture.collect(0).learn();
        assertThat(metrics).containsEntry("skipped_steps", 0.0);
        assertThat(metrics.values()).allMatch(Double::isFinite);
    }
}
