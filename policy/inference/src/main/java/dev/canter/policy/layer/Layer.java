package dev.canter.policy.layer;

import dev.canter.policy.kernel.Matrix;

/** Runs a layer on one thread. It owns the matrices it returns, and reuses them. */
public interface Layer {
    /** Leaves {@code input} unchanged; the caller does the same until {@link #backward} has returned. */
    Matrix forward(Matrix input);

    /**
     * Adds the parameters' gradients for the last forward pass to {@code gradients}. May overwrite its argument.
     *
     * @return the gradient of the input, with zero padding; where the context does not ask for it, anything
     */
    Matrix backward(Matrix outputGradient, Gradients gradients);
}
