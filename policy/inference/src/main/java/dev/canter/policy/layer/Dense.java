package dev.canter.policy.layer;

import dev.canter.common.BadInputException;
import dev.canter.policy.config.Activation;
import dev.canter.policy.kernel.Matrix;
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
        Initializer initialBiases = (values, rows, random) -> {
            for (int i = 0; i < lastBiases.size(); i++) values[outputs - lastBiases.size() + i] = lastBiases.get(i);
        };
        return List.of(
                new ParameterSpec(
                        name + ".weight",
                        List.of(outputs, input.channels()),
                        ParameterSpec.Layout.WEIGHTS,
                        Initializer.orthogonal(gain)),
                new ParameterSpec(name + ".bias", List.of(outputs), ParameterSpec.Layout.AS_IS, initialBiases));
    }

    @Override
    public Layer create(LayerContext context) {
        var affine = new Affine(context, name + ".weight", name + ".bias", context.propagates());
        Matrix output = output(context.input()).allocate(context.samples());
        Matrix inputGradient = context.allocateInputGradient();
        return new Layer() {
            private Matrix input = context.input().allocate(0);

            @Override
            public Matrix forward(Matrix input) {
                this.input = input;
                affine.apply(input, output.resize(input.rows()));
                context.kernels().activate(activation, output);
                return output;
            }

            @Override
            public Matrix backward(Matrix outputGradient, Gradients gradients) {
                context.kernels().backpropagate(activation, output, outputGradient);
                affine.accumulate(input, outputGradient, gradients);
                if (context.propagates()) affine.propagate(outputGradient, inputGradient.resize(input.rows()));
                return inputGradient;
            }
        };
    }
}
