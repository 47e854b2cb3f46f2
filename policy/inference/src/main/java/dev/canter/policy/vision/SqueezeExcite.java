package dev.canter.policy.vision;

import dev.canter.policy.config.Activation;
import dev.canter.policy.layer.Dense;
import dev.canter.policy.layer.Layer;
import dev.canter.policy.layer.LayerContext;
import dev.canter.policy.layer.LayerSpec;
import dev.canter.policy.layer.ParameterSpec;
import dev.canter.policy.layer.Sequential;
import dev.canter.policy.layer.Shape;
import java.util.List;

/**
 * A squeeze-and-excitation block. It multiplies each channel by a gate, which is computed from the means of all
 * channels.
 *
 * @param hidden the width of the gate's inner layer
 */
public record SqueezeExcite(String name, int hidden) implements LayerSpec {
    public SqueezeExcite {
        SizeChecks.requireAtLeast("layer " + name, "hidden", hidden, 1);
    }

    /** The layers that turn the vector of means into the gates. */
    public Sequential gate(Shape input) {
        return Sequential.of(
                new Dense(name + ".excite.0", hidden, Activation.RELU, Math.sqrt(2)),
                new Dense(name + ".excite.2", input.channels(), Activation.SIGMOID, 1));
    }

    @Override
    public Shape output(Shape input) {
        return input;
    }

    @Override
    public List<ParameterSpec> parameters(Shape input) {
        return gate(input).parameters(Shape.vector(input.channels()));
    }

    @Override
    public long workspace(Shape input) {
        Shape means = Shape.vector(input.channels());
        return input.floats() + 2 * means.floats() + gate(input).workspace(means);
    }

    @Override
    public Layer create(LayerContext context) {
        return new SqueezeExciteLayer(this, context);
    }
}
