package dev.canter.policy.layer;

import dev.canter.policy.kernel.Kernels;
import dev.canter.policy.kernel.Matrix;

/** Computes {@code y = x W + b} and its gradients, for dense and recurrent layers. For one thread. */
public final class Affine {
    /** With up to this many outputs, as in most heads, a vector across the outputs would be nearly all padding. */
    private static final int NARROW = 4;

    private final Kernels kernels;
    private final Parameter weight;
    private final Parameter bias;
    private final Matrix biases;
    private final Matrix transposed;
    private final Matrix zeros;
    private final boolean narrow;
    private final Matrix transposedGradient;

    /**
     * Uses two parameters of the network, by name.
     *
     * @param propagates whether {@link #propagate} will be called
     */
    public Affine(LayerContext context, String weightName, String biasName, boolean propagates) {
        kernels = context.kernels();
        weight = context.parameters().get(weightName);
        bias = context.parameters().get(biasName);
        biases = bias.values().repeated();
        int inputs = weight.values().rows();
        int outputs = weight.values().columns();
        narrow = outputs <= NARROW && inputs % Matrix.PADDING == 0;
        transposedGradient = Matrix.allocate(narrow ? outputs : 0, inputs);
        transposed = propagates || narrow ? weight.transposed() : Matrix.allocate(0, 0);
        zeros = Matrix.allocate(1, transposed.columns()).repeated();
    }

    public void apply(Matrix input, Matrix output) {
        if (narrow) {
            kernels.multiplyNarrow(input, transposed, biases, output);
        } else {
            kernels.multiply(input, weight.values(), biases, output);
        }
    }

    /** Adds the gradients of the weights and the bias to {@code gradients}. */
    public void accumulate(Matrix input, Matrix outputGradient, Gradients gradients) {
        if (narrow) {
            gradients.of(weight).transposeInto(transposedGradient);
            kernels.addTransposedProduct(outputGradient, input, transposedGradient);
            transposedGradient.transposeInto(gradients.of(weight));
        } else {
            kernels.addTransposedProduct(input, outputGradient, gradients.of(weight));
        }
        kernels.addRows(outputGradient, gradients.of(bias));
    }

    /** Computes the gradient of the input. */
    public void propagate(Matrix outputGradient, Matrix inputGradient) {
        kernels.multiply(outputGradient, transposed, zeros, inputGradient);
    }
}
