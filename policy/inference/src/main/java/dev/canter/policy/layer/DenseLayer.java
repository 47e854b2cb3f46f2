package dev.canter.policy.layer;

import dev.canter.policy.config.Activation;
import dev.canter.policy.kernel.Kernels;
import dev.canter.policy.kernel.Matrix;

/** Runs a {@link Dense}. */
final class DenseLayer implements Layer {
    private final Kernels kernels;
    private final Activation activation;
    private final Affine affine;
    private final Matrix output;
    private final Matrix inputGradient;
    private final boolean propagates;
    private Matrix input;

    DenseLayer(Dense spec, LayerContext context) {
        kernels = context.kernels();
        activation = spec.activation();
        propagates = context.propagates();
        affine = new Affine(context, spec.name() + ".weight", spec.name() + ".bias", propagates);
        output = spec.output(context.input()).allocate(context.samples());
        inputGradient = context.allocateInputGradient();
        input = context.input().allocate(0);
    }

    @Override
    public Matrix forward(Matrix input) {
        this.input = input;
        affine.apply(input, output.resize(input.rows()));
        kernels.activate(activation, output);
        return output;
    }

    @Override
    public Matrix backward(Matrix outputGradient, Gradients gradients) {
        kernels.backpropagate(activation, output, outputGradient);
        affine.accumulate(input, outputGradient, gradients);
        if (propagates) affine.propagate(outputGradient, inputGradient.resize(input.rows()));
        return inputGradient;
    }
}
