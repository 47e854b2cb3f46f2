package dev.canter.policy.agent;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.canter.policy.AgentFixture;
import dev.canter.policy.MixedInputs;
import dev.canter.policy.checkpoint.Checkpoint;
import dev.canter.policy.checkpoint.Tensor;
import dev.canter.policy.kernel.Matrix;
import dev.canter.policy.layer.Gradients;
import dev.canter.policy.layer.Layer;
import dev.canter.policy.layer.LayerContext;
import dev.canter.policy.layer.LayerSpec;
import dev.canter.policy.layer.Sequential;
import dev.canter.policy.layer.Shape;
import dev.canter.policy.spec.InputSpec;
import dev.canter.policy.spec.NetworkSpec;
import dev.canter.policy.spec.TowerSpec;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ImageLearningTest {
    /** Passes its input on, and counts the samples. */
    private record SampleCounter(AtomicInteger samples) implements LayerSpec {
        @Override
        public Shape output(Shape input) {
            return input;
        }

        @Override
        public Layer create(LayerContext context) {
            return new Layer() {
                @Override
                public Matrix forward(Matrix input) {
                    samples.addAndGet(input.rows());
                    return input;
                }

                @Override
                public Matrix backward(Matrix outputGradient, Gradients gradients) {
                    throw new AssertionError("a frozen layer was asked for a gradient");
                }
            };
        }
    }

    private static AgentFixture.Builder camera() {
        return MixedInputs.with(MixedInputs.remembering(MixedInputs.SIGHTED, "none"), "shared=true actor_inputs=[rgb]")
                .rows(2)
                .ppo("num_steps", 4);
    }

    @ParameterizedTest(name = "train_encoder = {0}")
    @ValueSource(booleans = {true, false})
    void aFrozenEncoderKeepsItsWeightsAndTheLayerAfterItLearns(boolean trained) {
        AgentFixture fixture = camera().policy("train_encoder", trained).build();
        Map<String, Tensor> before = fixture.state().tensors();

        Map<String, Tensor> after = fixture.train(0, 2).state().tensors();

        for (String name : List.of("cnn.0.weight", "cnn.4.bias", "linear.weight")) {
            String key = "policy.shared.rgb." + name;
            assertThat(after.get(key).equals(before.get(key))).as(name).isEqualTo(!trained && name.startsWith("cnn"));
        }
    }

    @Test
    void aFrozenEncoderRunsOnceForEachObservation() {
        var seen = new AtomicInteger();
        AgentFixture fixture = camera().policy("train_encoder", false)
                .network(network -> {
                    TowerSpec tower = network.actor();
                    InputSpec rgb = tower.inputs().getFirst();
                    var counted = new InputSpec(
                            rgb.name(),
                            rgb.groups(),
                            rgb.shape(),
                            rgb.normalizer(),
                            Sequential.of(rgb.frozen(), new SampleCounter(seen)),
                            rgb.encoder());
                    return new NetworkSpec(
                            network.environment(),
                            List.of(new TowerSpec(
                                    List.of(counted), tower.body(), null, tower.actionHead(), tower.valueHead())),
                            network.gaussian());
                })
                .build();

        fixture.collect(0).learn();

        assertThat(seen).as("two rows of four steps and what follows them").hasValue(10);
    }

    @ParameterizedTest(name = "train_encoder = {0}")
    @ValueSource(booleans = {true, false})
    void theStatisticsCountEachPixelOnceWhateverTheEpochs(boolean trained) {
        AgentFixture fixture = camera().policy("train_encoder", trained)
                .ppo("ppo_epoch", 3)
                .build()
                .train(0, 1);

        Checkpoint state = fixture.state();

        assertThat(state.count("policy.normalizer.rgb.count")).isEqualTo(36L * 37 * fixture.trainable().length);
        // Each value is 0 or 200, at even odds.
        double half = 100 / 255.0;
        assertThat(state.doubles("policy.normalizer.rgb.mean", 2))
                .containsExactly(new double[] {half, half}, within(0.02));
        assertThat(state.doubles("policy.normalizer.rgb.variance", 2))
                .containsExactly(new double[] {half * half, half * half}, within(0.001));
    }
}
