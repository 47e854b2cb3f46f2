package dev.canter.gpu.layer;

import dev.canter.gpu.runtime.Commands;
import dev.canter.gpu.runtime.DeviceBuffer;

/** One layer on a device, between an input buffer and an output buffer that never change. */
public interface GpuLayer {
    DeviceBuffer output();

    /** Adds the commands of a forward pass over this many samples. */
    void forward(Commands commands, int samples);

    /**
     * Adds the commands that compute the parameters' gradients from that of the output, which they may overwrite.
     *
     * @return the gradient of the input; any buffer if the layer's {@link LayerInput#needsGradient} is false
     */
    DeviceBuffer backward(Commands commands, int samples, DeviceBuffer gradient);
}
