package dev.canter.policy.layer;

import dev.canter.common.BadInputException;
import dev.canter.policy.config.Activation;
import java.util.List;

/**
 * A fully connected layer and its activation.
 *
 * @param gain the scale of the orthogonal initial weights
 * @param lastBiases the initial biases of the last outputs; all others start at 0
 */
public record Dense(String name, int outputs, Activation activation, double gain, List<Float> lastBiases)
        implements LayerSpec {
    public Dense {
        lastBiases = List.copyOf(lastBiases);
    }

    public Dense(String name, int outputs, Activation activation, double gain) {
        this(name, outputs, activation, gain, List.of());
    }

    @Override
    public Shape output(Shape input) {
        if (input.positions() != 1) {
            throw new BadInputException(
                    "layer " + name + " takes a vector, but its input is " + input + "; flatten it first");
        }
        return Shape.vector(outputs);
    }

    @Override
    public List<ParameterSpec> parameters(Shape input) {
        return List.of(
                new ParameterSpec(
                        name + ".weight",
                        List.of(outputs, input.channels()),
                        ParameterSpec.Layout.WEIGHTS,
                        Initializer.orthogonal(gain)),
                new ParameterSpec(name + ".bias", List.of(outputs), ParameterSpec.Layout.AS_IS, (values, _, _) -> {
                    for (int i = 0; i < lastBiases.size(); i++) {
                        values[outputs - lastBiases.size() + i] = lastBiases.get(i);
                    }
                }));
    }

    @Override
    public Layer create(LayerContext context) {
        return new DenseLayer(this, context);
    }
}
