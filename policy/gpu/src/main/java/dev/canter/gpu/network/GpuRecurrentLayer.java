package dev.canter.gpu.network;

import dev.canter.gpu.layer.GpuAffine;
import dev.canter.gpu.layer.GpuContext;
import dev.canter.gpu.layer.GpuLayer;
import dev.canter.gpu.layer.Launches;
import dev.canter.gpu.layer.LayerInput;
import dev.canter.gpu.layer.WeightLayout;
import dev.canter.gpu.runtime.Command;
import dev.canter.gpu.runtime.Commands;
import dev.canter.gpu.runtime.DeviceBuffer;
import dev.canter.gpu.runtime.Grid;
import dev.canter.policy.config.Activation;
import dev.canter.policy.config.Memory;
import dev.canter.policy.kernel.Matrix;
import dev.canter.policy.layer.Shape;
import dev.canter.policy.spec.MemorySpec;
import java.util.List;
import java.util.stream.IntStream;

/**
 * One layer of a GRU or LSTM on a device. The input's terms and the parameters' gradients are each one product over the
 * whole batch. The steps between them are the kernels of {@code recurrent.cl}.
 */
final class GpuRecurrentLayer implements GpuLayer {
    // The sequences and the hidden units that a thread group takes at a time.
    private static final int BUNDLE = 4;
    private static final int UNITS = 32;

    /** Up to this size, one group reads all weights of a step in about the time that a launch takes. */
    private static final int MAX_SIZE_FOR_ONE_LAUNCH = 128;

    private final MemorySpec spec;
    private final Records records;
    private final Command.MatrixView weights;
    private final int biasAt;
    private final int hiddenAt;
    private final int cellAt;
    private final GpuAffine fromInput;
    private final GpuAffine fromHidden;
    private final DeviceBuffer before;
    private final DeviceBuffer inner;
    private final DeviceBuffer hidden;
    private final DeviceBuffer carried;
    private final DeviceBuffer inputTermGradient;
    private final DeviceBuffer hiddenTermGradient;

    /** {@code stateAt} is where the state of the layer's whole memory starts in a record. */
    GpuRecurrentLayer(MemorySpec spec, int layer, int stateAt, LayerInput input, Records records, GpuContext context) {
        this.spec = spec;
        this.records = records;
        hiddenAt = stateAt + layer * spec.size();
        cellAt = hiddenAt + spec.layers() * spec.size();
        String hiddenWeights = spec.parameter("weight_hh", layer);
        String hiddenBias = spec.parameter("bias_hh", layer);
        WeightLayout.Placement placement = context.layout().of(hiddenWeights);
        weights = new Command.MatrixView(context.weights(), placement.offset(), placement.pitch());
        biasAt = context.layout().of(hiddenBias).offset();

        Shape state = Shape.vector(spec.size());
        Shape allGates = Shape.vector(placement.columns());
        DeviceBuffer gates = context.batchOf(allGates);
        before = context.batchOf(state);
        inner = context.batchOf(state);
        hidden = context.batchOf(state);
        carried = context.gradientOf(state);
        inputTermGradient = context.gradientOf(allGates);
        hiddenTermGradient = spec.cell() == Memory.GRU ? context.gradientOf(allGates) : inputTermGradient;
        fromInput = GpuAffine.dense(
                spec.parameter("weight_ih", layer),
                spec.parameter("bias_ih", layer),
                Activation.NONE,
                input,
                gates,
                context);
        // Only its backward pass runs. The forward products are part of the steps.
        fromHidden = GpuAffine.dense(
                hiddenWeights, hiddenBias, Activation.NONE, new LayerInput(before, state, false), gates, context);
    }

    @Override
    public DeviceBuffer output() {
        return hidden;
    }

    @Override
    public void forward(Commands commands, int rows) {
        fromInput.forward(commands, rows);
        for (List<Object> steps : launches(rows)) {
            commands.launch(
                    "recurrent",
                    grid(rows),
                    List.of(steps, biasAt, records.arguments(), hiddenAt, cellAt),
                    List.of(fromInput.output(), before, inner, hidden));
        }
    }

    @Override
    public DeviceBuffer backward(Commands commands, int rows, DeviceBuffer gradient) {
        for (List<Object> steps : launches(rows).reversed()) {
            commands.launch(
                    "recurrent_backward",
                    grid(rows),
                    List.of(steps, records.arguments(), cellAt, fromInput.output(), before, inner),
                    List.of(gradient, carried, inputTermGradient, hiddenTermGradient));
        }
        fromHidden.backward(commands, rows, hiddenTermGradient);
        return fromInput.backward(commands, rows, inputTermGradient);
    }

    /** Copies the state after each row to {@code to}, whose first column stands for the first word of a record. */
    void copyState(Commands commands, int rows, Command.MatrixView to) {
        int size = spec.size();
        Launches.copy(commands, rows, size, new Command.MatrixView(hidden, 0, size), to.fromColumn(hiddenAt));
        if (spec.cell() == Memory.GRU) return;
        Launches.copy(commands, rows, size, new Command.MatrixView(inner, 0, size), to.fromColumn(cellAt));
    }

    private boolean launchesEachStep() {
        return records.table().longestSequence() == 1 || spec.size() > MAX_SIZE_FOR_ONE_LAUNCH;
    }

    /** For each launch, the parameters that the kernels call {@code RECURRENT}. */
    private List<List<Object>> launches(int rows) {
        int steps = Math.min(rows, records.table().longestSequence());
        int each = launchesEachStep() ? 1 : steps;
        List<Object> sizes = List.of(
                spec.gates(),
                spec.size(),
                Matrix.padded(spec.size()),
                rows,
                records.table().sequencesAt());
        return IntStream.range(0, steps / each)
                .<List<Object>>mapToObj(i -> List.of(sizes, i * each, (i + 1) * each, weights))
                .toList();
    }

    /** Episodes that end make more sequences, so there are groups to spare. With still more, groups take several. */
    private Grid grid(int rows) {
        int sequences = Math.min(rows, 2 * rows / records.table().longestSequence() + 4 * BUNDLE);
        return new Grid(Math.ceilDiv(sequences, BUNDLE), launchesEachStep() ? Math.ceilDiv(spec.size(), UNITS) : 1, 1);
    }
}
