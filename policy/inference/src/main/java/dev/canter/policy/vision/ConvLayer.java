package dev.canter.policy.vision;

import dev.canter.policy.kernel.Matrix;
import dev.canter.policy.layer.Gradients;
import dev.canter.policy.layer.Layer;
import dev.canter.policy.layer.LayerContext;
import dev.canter.policy.layer.Parameter;
import org.jspecify.annotations.Nullable;

/** Runs a {@link Conv} of one group. */
final class ConvLayer implements Layer {
    private final Convolution convolution;
    private final Parameter weight;
    private final @Nullable Parameter bias;
    private final Matrix biases;
    private final Matrix transposed;

    ConvLayer(Conv spec, LayerContext context) {
        convolution = new Convolution(spec, context);
        weight = context.parameters().get(spec.name() + ".weight");
        bias = spec.bias() ? context.parameters().get(spec.name() + ".bias") : null;
        biases = (bias == null ? Matrix.allocate(1, spec.outputs()) : bias.values()).repeated();
        transposed = context.propagates() ? weight.transposed() : Matrix.allocate(0, 0);
    }

    @Override
    public Matrix forward(Matrix input) {
        convolution.read(input);
        return convolution.forward(weight.values(), biases);
    }

    @Override
    public Matrix backward(Matrix outputGradient, Gradients gradients) {
        return convolution.backward(
                outputGradient, transposed, gradients.of(weight), bias == null ? null : gradients.of(bias));
    }
}
