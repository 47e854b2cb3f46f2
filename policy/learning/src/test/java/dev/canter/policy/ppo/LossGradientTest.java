package dev.canter.policy.ppo;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.canter.env.space.ActionSpace;
import dev.canter.env.space.EnvSpec;
import dev.canter.env.space.Group;
import dev.canter.env.space.ObservationSpace;
import dev.canter.policy.AgentFixture;
import dev.canter.policy.Collective;
import dev.canter.policy.MixedInputs;
import dev.canter.policy.Numerics;
import dev.canter.policy.TestSpaces;
import dev.canter.policy.compute.SampleLosses;
import dev.canter.policy.config.Activation;
import dev.canter.policy.kernel.Matrix;
import dev.canter.policy.layer.Dense;
import dev.canter.policy.layer.Parameter;
import dev.canter.policy.layer.Parameters;
import dev.canter.policy.layer.Sequential;
import dev.canter.policy.layer.Shape;
import dev.canter.policy.learning.Experience;
import dev.canter.policy.learning.LossTerm;
import dev.canter.policy.learning.Updater;
import dev.canter.policy.spec.InputSpec;
import dev.canter.policy.spec.NetworkSpec;
import dev.canter.policy.spec.TowerSpec;
import dev.canter.policy.vision.Conv;
import dev.canter.policy.vision.Flatten;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class LossGradientTest {
    private static final Updater.Rates FROZEN = new Updater.Rates(0, 1000);

    /** Stands beside a rank with no samples, and so sees the gradient as it is summed. */
    private static final class GradientTap implements Collective {
        float[] gradient;

        @Override
        public int rank() {
            return 0;
        }

        @Override
        public int size() {
            return 2;
        }

        @Override
        public void sum(float[] values) {
            gradient = values.clone();
        }

        @Override
        public void sum(double[] values) {}
    }

    private record SquaredOutput(String name) implements LossTerm {
        @Override
        public double apply(Experience experience, int slot, Matrix outputs, int row, float scale, Matrix gradient) {
            float output = outputs.get(row, 0);
            gradient.set(row, 0, gradient.get(row, 0) + scale * 2 * output);
            return output * output;
        }
    }

    private final GradientTap tap = new GradientTap();

    @ParameterizedTest
    @EnumSource
    void matchesFiniteDifferencesWithSeparateTowers(TestSpaces task) {
        check(AgentFixture.of(task));
    }

    @ParameterizedTest
    @EnumSource
    void matchesFiniteDifferencesWithASharedBody(TestSpaces task) {
        check(AgentFixture.of(task).policy("shared", true));
    }

    @Test
    void matchesFiniteDifferencesWithoutHiddenLayers() {
        check(AgentFixture.of(TestSpaces.MIXED).policy("hidden", "[]"));
    }

    @Test
    void reachesTheEncodersOfEachInput() {
        check(AgentFixture.of(TestSpaces.MIXED).policy("shared", true).network(network -> {
            TowerSpec tower = network.towers().getFirst();
            List<InputSpec> inputs = tower.inputs().stream()
                    .map(input -> new InputSpec(
                            input.name(),
                            input.groups(),
                            input.shape(),
                            input.normalizer(),
                            Sequential.of(),
                            Sequential.of(new Dense(input.name(), 2, Activation.SIGMOID, 1))))
                    .toList();
            return new NetworkSpec(
                    network.environment(),
                    List.of(new TowerSpec(inputs, tower.body(), null, tower.actionHead(), tower.valueHead())),
                    network.gaussian());
        }));
    }

    @ParameterizedTest(name = "{0}, {1} layers, shared: {2}, hidden {3}")
    @CsvSource({"gru, 1, false, [4]", "gru, 2, true, []", "lstm, 1, false, []", "lstm, 2, true, [4]"})
    void reachesBackThroughMemoryEmbeddingsAndAngles(String cell, int layers, boolean shared, String hidden) {
        check(MixedInputs.remembering(MixedInputs.BLIND, cell)
                .policy("memory_layers", layers)
                .policy("memory_size", 3)
                .policy("shared", shared)
                .policy("hidden", hidden)
                .policy("vector_encoding", 2)
                .policy("angles", "[goal]"));
    }

    @Test
    void reachesAnImageEncoderBelowAMemory() {
        var space = ObservationSpace.of(Group.bytes("rgb", 5, 4, 2), Group.floats("depth", 5, 4, 1));
        // Smooth layers, as finite differences are wrong across a rectifier's kink.
        var eye = new InputSpec(
                "eye",
                List.of("rgb", "depth"),
                new Shape(5, 4, 3),
                null,
                Sequential.of(),
                Sequential.of(new Conv("conv", 2, 3, 2, 1, 1, true, Activation.TANH), new Flatten()));
        check(MixedInputs.remembering(EnvSpec.of(space, ActionSpace.discrete(3)), "gru")
                .policy("shared", true)
                .policy("encoder", "flatten")
                .network(network -> {
                    TowerSpec tower = network.actor();
                    List<InputSpec> inputs = List.of(tower.inputs().getLast(), eye);
                    return new NetworkSpec(
                            network.environment(),
                            List.of(new TowerSpec(
                                    inputs, tower.body(), tower.memory(), tower.actionHead(), tower.valueHead())),
                            network.gaussian());
                }));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "action_activation=tanh",
                "use_std_param=false",
                "use_std_param=false max_log_std=0.1 min_log_std=-0.1",
                "clamp_std=false max_log_std=0 use_std_param=false",
                "use_softplus=true",
                "use_softplus=true use_log_std=false max_std=3",
                "use_softplus=true use_log_std=false use_std_param=false",
                "use_log_std=false max_std=3"
            })
    void matchesFiniteDifferencesWithEachGaussianOption(String options) {
        check(MixedInputs.with(AgentFixture.of(TestSpaces.MIXED).policy("hidden", "[3]"), options));
    }

    @ParameterizedTest(name = "shared: {0}")
    @ValueSource(booleans = {false, true})
    void matchesFiniteDifferencesWithALossOnAnExtraHeadAndItsOwnColumn(boolean shared) {
        check(AgentFixture.of(TestSpaces.MIXED)
                .policy("shared", shared)
                .network(SampleLosses::withExtraHead)
                .loss(new SampleLosses.Regression("regression")));
    }

    @Test
    void matchesFiniteDifferencesWithALossOnTheSequencesOfAWholeMinibatch() {
        check(MixedInputs.remembering(MixedInputs.BLIND, "gru")
                .policy("memory_size", 3)
                .policy("hidden", "[]")
                .network(SampleLosses::withExtraHead)
                .loss(new SampleLosses.Smoothness("smooth")));
    }

    @Test
    void matchesFiniteDifferencesWithALossOnHeadsOfTwoTowers() {
        check(AgentFixture.of(TestSpaces.GAUSSIAN).loss(new SampleLosses.ActionTimesValue("product")));
    }

    @ParameterizedTest(name = "collected {0}, target {1}")
    @CsvSource({"0.1, 3, 4.5, -3", "1, 3, 4.5, -3", "-1, 3, 7.22, 0"})
    void aClippedValueStopsLearningOnlyWhenItWentTooFarTheRightWay(
            float collected, float target, double loss, float slope) {
        AgentFixture fixture = AgentFixture.of(TestSpaces.CATEGORICAL)
                .rows(1)
                .oneStep()
                .ranks(tap, 0)
                .ppo("use_clipped_value_loss", true)
                .ppo("value_loss_coef", 1)
                .build();
        // An observation of zeros has a value of 0.
        fixture.samples.values()[0] = collected;
        fixture.experience.returns()[0] = target;
        fixture.storage.endRollout(1);
        assertThat(fixture.updater.update(fixture.storage, FROZEN).get("value_loss"))
                .isCloseTo(loss, within(1e-6));
        assertThat(fixture.policy
                        .parameters()
                        .get("value_head.bias")
                        .read(tap.gradient)
                        .floats())
                .containsExactly(slope);
    }

    private void check(AgentFixture.Builder builder) {
        AgentFixture fixture = builder.oneStep()
                .ppo("num_steps", 5)
                .ppo("entropy_coef", 0.3)
                .ranks(tap, 0)
                .term(new SquaredOutput("square"))
                .build()
                .collect(0);
        fixture.storage.computeReturns();
        var random = new Random(1);
        for (int slot : fixture.trainable()) fixture.experience.weights()[slot] = 0.5f + random.nextFloat();
        float[] targets = SampleLosses.TARGETS.in(fixture.experience);
        for (int i = 0; i < targets.length; i++) targets[i] = i % 7 / 7f;
        Parameters parameters = fixture.policy.parameters();
        for (Parameter parameter : parameters.all()) {
            float[] values = parameter.read(parameters.values()).floats();
            for (int i = 0; i < values.length; i++) values[i] += (float) random.nextGaussian(0, 0.15);
            parameter.write(values, parameters.values());
            parameter.refresh();
        }
        double norm = fixture.updater.update(fixture.storage, FROZEN).get("grad_norm");
        float[] gradient = tap.gradient;
        double squares = 0;
        for (Parameter parameter : parameters.all()) {
            float[] values = parameter.read(parameters.values()).floats();
            float[] slopes = Numerics.slopes(values, 2e-3f, () -> {
                parameter.write(values, parameters.values());
                Map<String, Double> metrics = fixture.updater.update(fixture.storage, FROZEN);
                return metrics.get("action_loss")
                        + 0.5 * metrics.get("value_loss")
                        - 0.3 * metrics.get("dist_entropy")
                        + auxiliaryLosses(metrics);
            });
            parameter.write(values, parameters.values());
            Numerics.assertClose(
                    parameter.spec().name(), parameter.read(gradient).floats(), slopes, 5e-4);
            for (float slope : slopes) squares += slope * slope;
        }
        assertThat(norm).isCloseTo(Math.sqrt(squares), withinPercentage(0.1));
    }

    private static double auxiliaryLosses(Map<String, Double> metrics) {
        return metrics.keySet().stream()
                .filter(name -> name.startsWith("aux_"))
                .mapToDouble(metrics::get)
                .sum();
    }
}
