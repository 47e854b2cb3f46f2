package dev.canter.gpu.network;

import dev.canter.gpu.layer.GpuContext;
import dev.canter.gpu.layer.GpuLayer;
import dev.canter.gpu.layer.GpuLayers;
import dev.canter.gpu.layer.Launches;
import dev.canter.gpu.layer.LayerInput;
import dev.canter.gpu.runtime.Command;
import dev.canter.gpu.runtime.Commands;
import dev.canter.gpu.runtime.DeviceBuffer;
import dev.canter.policy.layer.Sequential;
import dev.canter.policy.spec.InputSpec;

/**
 * Turns one input of a {@link GpuTower} into features. Acting runs the frozen layers and stores their output in the
 * record, from which learning starts.
 */
final class GpuEncoder {
    private final InputSpec spec;
    private final int cacheOffset;
    private final GpuInput input;
    private final GpuLayer frozen;
    private final GpuLayer layers;
    private final LayerInput features;

    /** {@code cacheOffset} is where this input's cache starts among the cached features of a slot. */
    GpuEncoder(InputSpec spec, int cacheOffset, GpuInput input, boolean readsCache, GpuContext context) {
        this.spec = spec;
        this.cacheOffset = cacheOffset;
        this.input = input;
        frozen = GpuLayers.create(readsCache ? Sequential.of() : spec.frozen(), input.output(), context);
        var afterFrozen = new LayerInput(frozen.output(), spec.afterFrozen(), false);
        layers = GpuLayers.create(spec.encoder(), afterFrozen, context);
        features = afterFrozen.through(spec.encoder(), layers);
    }

    GpuInput input() {
        return input;
    }

    LayerInput features() {
        return features;
    }

    /** The input must have been read. */
    void forward(Commands commands, int rows) {
        frozen.forward(commands, rows);
        layers.forward(commands, rows);
    }

    void backward(Commands commands, int rows, DeviceBuffer gradient) {
        layers.backward(commands, rows, gradient);
    }

    /** Copies the output of the frozen layers to its place among the cached features in {@code to}. */
    void copyCache(Commands commands, int rows, Command.MatrixView to) {
        int width = spec.cachedFeatures();
        if (width == 0) return;
        Launches.copy(
                commands, rows, width, new Command.MatrixView(frozen.output(), 0, width), to.fromColumn(cacheOffset));
    }
}
