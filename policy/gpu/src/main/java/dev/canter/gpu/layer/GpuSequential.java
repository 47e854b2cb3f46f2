package dev.canter.gpu.layer;

import dev.canter.gpu.runtime.Commands;
import dev.canter.gpu.runtime.DeviceBuffer;
import dev.canter.policy.layer.LayerSpec;
import dev.canter.policy.layer.Sequential;
import java.util.ArrayList;
import java.util.List;

/** A {@link Sequential} on a device. */
final class GpuSequential implements GpuLayer {
    private final List<GpuLayer> layers = new ArrayList<>();

    /** The backward pass skips leading layers that have no parameters and whose input needs no gradient. */
    private final List<GpuLayer> learning = new ArrayList<>();

    private final DeviceBuffer output;

    GpuSequential(Sequential spec, LayerInput input, GpuContext context) {
        LayerInput next = input;
        for (LayerSpec layerSpec : spec.layers()) {
            GpuLayer layer = GpuLayers.create(layerSpec, next, context);
            next = next.through(layerSpec, layer);
            layers.add(layer);
            if (next.needsGradient()) learning.add(layer);
        }
        output = next.values();
    }

    @Override
    public DeviceBuffer output() {
        return output;
    }

    @Override
    public void forward(Commands commands, int samples) {
        layers.forEach(layer -> layer.forward(commands, samples));
    }

    @Override
    public DeviceBuffer backward(Commands commands, int samples, DeviceBuffer gradient) {
        DeviceBuffer passed = gradient;
        for (GpuLayer layer : learning.reversed()) passed = layer.backward(commands, samples, passed);
        return passed;
    }
}
