package dev.canter.policy.layer;

import dev.canter.policy.kernel.Kernels;
import dev.canter.policy.kernel.Matrix;

/**
 * What a layer is built with.
 *
 * @param samples the largest batch
 * @param learning whether backward passes will follow
 * @param propagates whether they must return the gradient of the input
 */
public record LayerContext(
        Shape input, int samples, Parameters parameters, Kernels kernels, boolean learning, boolean propagates) {
    /** The context of another layer in the same network. */
    public LayerContext next(Shape shape, boolean needsGradient) {
        return new LayerContext(shape, samples, parameters, kernels, learning, learning && needsGradient);
    }

    /** A buffer for the gradient of the input; it has no rows if that is not asked for. */
    public Matrix allocateInputGradient() {
        return input.allocate(propagates ? samples : 0);
    }
}
