package dev.canter.policy.ppo;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.canter.policy.Numerics;
import dev.canter.policy.Rig;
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
        Rig.Builder builder = Rig.of(TestSpaces.MIXED).rows(24).oneStep().kernels(kernels);
        Rig rig = builder.build().train(0, 2).collect(2);
        rig.storage.computeReturns();
        Map<String, Tensor> before = new TreeMap<>(rig.state().tensors());
        int slot = rig.trainable()[0];
        rig.samples.observations().floats(0)[3 * slot] = Float.NaN;
        rig.experience.advantages()[slot] = Float.NaN;

        assertThat(rig.updater.update(rig.storage, RATES))
                .containsEntry("skipped_steps", 1.0)
                .doesNotContainKey("value_loss");

        before.keySet().removeAll(List.of("optimizer.updates", "optimizer.skipped_steps", "optimizer.noise_narrowing"));
        assertThat(rig.state().tensors()).containsAllEntriesOf(before);
        Rig untouched = builder.build();
        untouched.agent.loadResumeState(rig.state());
        assertThat(rig.collect(3).learn())
                .containsEntry("skipped_steps", 1.0)
                .isEqualTo(untouched.collect(3).learn());
        assertThat(rig.weights()).isEqualTo(untouched.weights());
    }

    @ParameterizedTest
    @ValueSource(strings = {"the predicted value", "the value loss", "the probability ratio", "the action loss"})
    void repeatsEndTheRunAndNameTheFirstBadQuantity(String quantity) {
        Rig rig =
                Rig.of(TestSpaces.GAUSSIAN).ppo("max_skipped_steps", 3).build().collect(0);
        rig.storage.computeReturns();
        Arrays.fill(
                switch (quantity) {
                    case "the predicted value" -> rig.samples.observations().floats(0);
                    case "the value loss" -> rig.experience.returns();
                    case "the probability ratio" -> rig.samples.logProbabilities();
                    default -> rig.experience.advantages();
                },
                Float.NaN);
        float[] before = rig.weights();
        assertThatThrownBy(() -> rig.updater.update(rig.storage, RATES))
                .isInstanceOf(DivergenceException.class)
                .hasMessageContainingAll("3 minibatches", quantity, "rl.ppo.lr");
        assertThat(rig.weights()).isEqualTo(before);
    }

    @Test
    void aGoodStepStartsTheCountAgain() {
        Rig rig = Rig.of(TestSpaces.GAUSSIAN)
                .oneStep()
                .ppo("max_skipped_steps", 2)
                .build();
        for (int round = 0; round < 5; round++) {
            rig.collect(round);
            if (round % 2 == 0) Arrays.fill(rig.samples.logProbabilities(), Float.NaN);
            assertThat(rig.learn()).containsEntry("skipped_steps", (double) (round / 2 + 1));
        }
    }

    @ParameterizedTest
    @ValueSource(floats = {-1e4f, 1e4f})
    void theNoiseStaysPositiveAndFinite(float logStd) {
        Rig rig = Rig.of(TestSpaces.GAUSSIAN).oneStep().build();
        rig.policy.parameters().get("log_std").values().set(0, 0, logStd);
        Map<String, Double> metrics = rig.collect(0).learn();
        assertThat(metrics).containsEntry("skipped_steps", 0.0);
        assertThat(metrics.values()).allMatch(Double::isFinite);
    }
}
