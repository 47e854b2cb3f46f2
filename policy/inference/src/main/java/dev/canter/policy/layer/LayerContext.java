package dev.canter.policy.layer;

import dev.canter.policy.kernel.Kernels;
import dev.canter.policy.kernel.Matrix;

/**
 * What {@link LayerSpec#create} needs to build a layer.
 *
 * @param input the shape of one sample of the layer's input
 * @param samples the largest number of samples in a batch
 * @param learning whether {@link Layer#backward} will be called
 * @param propagates whether it must return the gradient of the input, because an earlier layer learns
 */
public record LayerContext(
        Shape input, int samples, Parameters parameters, Kernels kernels, boolean learning, boolean propagates) {
    /** The context for another layer of the same network, whose input has this shape. */
    public LayerContext next(Shape shape, boolean needsGradient) {
        return new LayerContext(shape, samples, parameters, kernels, learning, learning && needsGradient);
    }

    /** A buffer for the gradient of the input; it has no rows if that is not asked for. */
    public Matrix allocateInputGradient() {
        return input.allocate(propagates ? samples : 0);
    }
}
