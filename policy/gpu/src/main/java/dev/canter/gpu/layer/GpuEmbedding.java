package dev.canter.gpu.layer;

import dev.canter.gpu.runtime.Command;
import dev.canter.gpu.runtime.Commands;
import dev.canter.gpu.runtime.DeviceBuffer;
import dev.canter.gpu.runtime.Grid;
import dev.canter.policy.layer.Embedding;
import java.util.List;

/** An {@link Embedding} on a device. A kernel cannot refuse an id, so the host checks them before it sends them. */
final class GpuEmbedding implements GpuLayer {
    private static final int MIN_IDS_PER_PART = 64;

    private final Embedding spec;
    private final LayerInput input;
    private final Command.MatrixView table;
    private final GradientSums.Destination tableGradient;
    private final DeviceBuffer output;

    GpuEmbedding(Embedding spec, LayerInput input, GpuContext context) {
        this.spec = spec;
        this.input = input;
        WeightLayout.Placement placement = context.layout().of(spec.name() + ".weight");
        table = new Command.MatrixView(context.weights(), placement.offset(), placement.pitch());
        long lookups = (long) context.capacity() * input.shape().channels();
        int parts = Math.clamp(lookups / MIN_IDS_PER_PART, 1, Math.ceilDiv(BiasGradient.ENOUGH_GROUPS, tableGroups()));
        tableGradient = context.reserveGradient(placement.offset(), placement.size(), parts);
        output = context.batchOf(spec.output(input.shape()));
    }

    private int tableGroups() {
        return Grid.of((long) spec.ids() * spec.width()).x();
    }

    @Override
    public DeviceBuffer output() {
        return output;
    }

    @Override
    public void forward(Commands commands, int samples) {
        int count = Launches.values(samples, input.shape());
        Grid grid = Grid.of((long) count * spec.width());
        commands.launch("embed", grid, count, spec.ids(), spec.width(), input.values(), table, output);
    }

    @Override
    public DeviceBuffer backward(Commands commands, int samples, DeviceBuffer gradient) {
        commands.launch(
                "embed_backward",
                new Grid(tableGroups(), tableGradient.parts(), 1),
                List.of(Launches.values(samples, input.shape()), spec.ids(), spec.width(), input.values(), gradient),
                List.of(tableGradient.buffer(), tableGradient.offset(), table.pitch()));
        return gradient;
    }
}
