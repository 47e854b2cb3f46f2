package dev.canter.gpu.layer;

import dev.canter.gpu.runtime.DeviceBuffer;
import dev.canter.policy.layer.LayerSpec;
import dev.canter.policy.layer.Shape;

/**
 * What a layer reads.
 *
 * @param shape the shape of one sample
 * @param needsGradient whether the backward pass must compute its gradient, because an earlier layer learns
 */
public record LayerInput(DeviceBuffer values, Shape shape, boolean needsGradient) {
    /** The output of a layer that was built on this input, as the input of the next. */
    public LayerInput through(LayerSpec spec, GpuLayer layer) {
        return new LayerInput(
                layer.output(),
                spec.output(shape),
                needsGradient || !spec.parameters(shape).isEmpty());
    }
}
