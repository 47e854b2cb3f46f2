package dev.canter.gpu.layer;

import dev.canter.gpu.runtime.DeviceBuffer;
import dev.canter.gpu.runtime.Workspace;
import dev.canter.policy.layer.Shape;
import org.jspecify.annotations.Nullable;

/**
 * What all layers of one network on a device share.
 *
 * @param capacity the most samples of a pass
 * @param sums null if the network only acts
 */
public record GpuContext(
        Workspace workspace,
        WeightLayout layout,
        DeviceBuffer weights,
        int capacity,
        @Nullable GradientSums sums) {
    public boolean learns() {
        return sums != null;
    }

    /** Declares a buffer for a batch of this shape. */
    public DeviceBuffer batchOf(Shape shape) {
        return workspace.buffer((long) capacity * shape.positions() * shape.channels());
    }

    /** As {@link #batchOf}, but without any room if the network only acts. */
    public DeviceBuffer gradientOf(Shape shape) {
        return learns() ? batchOf(shape) : workspace.buffer(0);
    }

    /** A buffer for the gradient of an input, without any room if that is not needed. */
    public DeviceBuffer gradientOf(LayerInput input) {
        return input.needsGradient() ? gradientOf(input.shape()) : workspace.buffer(0);
    }

    /** As {@link GradientSums#reserve}. For a network that only acts, the result is never written to. */
    GradientSums.Destination reserveGradient(int offset, int size, int parts) {
        return sums == null ? new GradientSums.Destination(weights, offset, parts) : sums.reserve(offset, size, parts);
    }
}
