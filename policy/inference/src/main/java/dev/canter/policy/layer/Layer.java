package dev.canter.policy.layer;

import dev.canter.policy.kernel.Matrix;

/** Runs a layer forward and backward, on one thread. It owns the matrices that it returns, and reuses them. */
public interface Layer {
    /**
     * Computes the outputs of a batch. Neither this method nor the caller may change {@code input} until
     * {@link #backward} has returned, so a layer can keep a reference to it.
     */
    Matrix forward(Matrix input);

    /**
     * Adds the parameters' gradients for the last forward pass to {@code gradients}. May overwrite its argument.
     *
     * @return the gradient of the input, with zeros as padding; any matrix if {@link LayerContext#propagates} is false
     */
    Matrix backward(Matrix outputGradient, Gradients gradients);
}
