package dev.canter.gpu.network;

import dev.canter.gpu.layer.GpuContext;
import dev.canter.gpu.layer.GpuLayer;
import dev.canter.gpu.layer.GpuLayers;
import dev.canter.gpu.layer.Launches;
import dev.canter.gpu.layer.LayerInput;
import dev.canter.gpu.runtime.Command.MatrixView;
import dev.canter.gpu.runtime.Commands;
import dev.canter.gpu.runtime.DeviceBuffer;
import dev.canter.policy.layer.Shape;
import dev.canter.policy.spec.MemorySpec;
import dev.canter.policy.spec.TowerSpec;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/** A {@link TowerSpec} on a device. Its extra heads do not run, since no loss on a device reads them. */
final class GpuTower {
    private final List<GpuEncoder> encoders;

    /** The features of all encoders side by side. With one encoder, that is its own output. */
    private final LayerInput joined;

    private final DeviceBuffer encoderGradient;
    private final GpuLayer body;
    private final List<GpuRecurrentLayer> memory = new ArrayList<>();
    private final int featureWidth;
    private final Map<String, GpuLayer> heads = new LinkedHashMap<>();

    GpuTower(TowerSpec spec, List<GpuEncoder> encoders, int stateAt, Records records, GpuContext context) {
        this.encoders = encoders;
        boolean encodersLearn =
                encoders.stream().anyMatch(encoder -> encoder.features().needsGradient());
        joined = encoders.size() == 1
                ? encoders.getFirst().features()
                : new LayerInput(context.batchOf(spec.joined()), spec.joined(), encodersLearn);
        encoderGradient = context.gradientOf(encoders.size() == 1 ? Shape.vector(0) : spec.joined());
        body = GpuLayers.create(spec.body(), joined, context);
        LayerInput features = joined.through(spec.body(), body);
        MemorySpec core = spec.memory();
        for (int layer = 0; core != null && layer < core.layers(); layer++) {
            memory.add(new GpuRecurrentLayer(core, layer, stateAt, features, records, context));
            features = new LayerInput(memory.getLast().output(), Shape.vector(core.size()), true);
        }
        featureWidth = features.needsGradient() ? features.shape().channels() : 0;
        for (var head : spec.heads().entrySet()) {
            if (spec.extraHeads().containsKey(head.getKey())) continue;
            heads.put(head.getKey(), GpuLayers.create(head.getValue(), features, context));
        }
    }

    Map<String, GpuLayer> heads() {
        return heads;
    }

    Stream<GpuInput> inputs() {
        return encoders.stream().map(GpuEncoder::input);
    }

    /** Runs the tower up to these of its heads. Its inputs must have been read. */
    void forward(Commands commands, int rows, Set<String> wanted) {
        int column = 0;
        for (GpuEncoder encoder : encoders) {
            encoder.forward(commands, rows);
            int width = encoder.features().shape().channels();
            var features = new MatrixView(encoder.features().values(), 0, width);
            if (encoders.size() > 1) {
                Launches.copy(commands, rows, width, features, joinedView(joined.values(), column));
            }
            column += width;
        }
        body.forward(commands, rows);
        memory.forEach(layer -> layer.forward(commands, rows));
        heads.forEach((name, head) -> {
            if (wanted.contains(name)) head.forward(commands, rows);
        });
    }

    void backward(Commands commands, int rows, Map<String, DeviceBuffer> headGradients) {
        List<DeviceBuffer> fromHeads = new ArrayList<>();
        heads.forEach((name, head) ->
                fromHeads.add(head.backward(commands, rows, Objects.requireNonNull(headGradients.get(name)))));
        if (featureWidth == 0) return;
        DeviceBuffer gradient = fromHeads.getFirst();
        if (fromHeads.size() > 1) Launches.addTo(commands, rows * featureWidth, fromHeads.getLast(), gradient);
        for (GpuLayer layer : memory.reversed()) gradient = layer.backward(commands, rows, gradient);
        gradient = body.backward(commands, rows, gradient);

        int column = 0;
        for (GpuEncoder encoder : encoders) {
            int width = encoder.features().shape().channels();
            if (encoders.size() > 1 && encoder.features().needsGradient()) {
                Launches.copy(
                        commands, rows, width, joinedView(gradient, column), new MatrixView(encoderGradient, 0, width));
            }
            encoder.backward(commands, rows, encoders.size() > 1 ? encoderGradient : gradient);
            column += width;
        }
    }

    private MatrixView joinedView(DeviceBuffer buffer, int column) {
        return new MatrixView(buffer, column, joined.shape().channels());
    }

    /** As {@link GpuRecurrentLayer#copyState}, for all layers. */
    void copyMemory(Commands commands, int rows, MatrixView to) {
        memory.forEach(layer -> layer.copyState(commands, rows, to));
    }

    /** As {@link GpuEncoder#copyCache}, for all encoders. */
    void copyCaches(Commands commands, int rows, MatrixView to) {
        encoders.forEach(encoder -> encoder.copyCache(commands, rows, to));
    }
}
