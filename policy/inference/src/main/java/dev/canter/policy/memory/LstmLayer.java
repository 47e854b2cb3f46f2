package dev.canter.policy.memory;

import dev.canter.policy.config.Activation;
import dev.canter.policy.kernel.Matrix;
import dev.canter.policy.layer.LayerContext;
import dev.canter.policy.spec.MemorySpec;
import java.util.List;

/** An LSTM: {@code c' = f * c + i * g} and {@code h' = o * tanh(c')}, with sigmoid gates i, f and o, and a tanh g. */
final class LstmLayer extends RecurrentLayer {
    private static final int INPUT = 0;
    private static final int FORGET = 1;
    private static final int CANDIDATE = 2;
    private static final int OUTPUT = 3;

    private final Track cell;
    private final Matrix hiddenShare;
    private final Matrix squashedCell;
    private final Matrix cellGradient;

    /** The gradient of the cell from the step after the selected one, for the sequences that reach it. */
    private final Matrix carried;

    LstmLayer(MemorySpec spec, int layer, LayerContext context) {
        super(spec, layer, context);
        int learningRows = context.learning() ? context.samples() : 0;
        cell = new Track(context.samples(), spec.size());
        hiddenShare = Matrix.allocate(context.samples(), gates.step().columns());
        squashedCell = Matrix.allocate(context.samples(), spec.size());
        cellGradient = Matrix.allocate(learningRows, spec.size());
        carried = Matrix.allocate(learningRows, spec.size());
    }

    @Override
    List<Track> tracks() {
        return List.of(hidden, cell);
    }

    @Override
    void forwardStep(Packing packing, int step) {
        cell.advance(packing, step);
        fromHidden.apply(hidden.before, hiddenShare.resize(packing.rows(step)));
        kernels.add(hiddenShare, gates.step());
        kernels.activate(Activation.SIGMOID, gates.firstTwo());
        kernels.activate(Activation.TANH, gates.gate(CANDIDATE));
        kernels.activate(Activation.SIGMOID, gates.gate(OUTPUT));
        multiply(gates.gate(FORGET), cell.before, cell.after);
        kernels.multiplyValues(gates.gate(INPUT), gates.gate(CANDIDATE), cell.after, cell.after);
        squashedCell
                .select(packing.start(step), packing.rows(step))
                .copyColumns(0, cell.after, 0, cell.after.columns());
        kernels.activate(Activation.TANH, squashedCell);
        multiply(gates.gate(OUTPUT), squashedCell, hidden.after);
    }

    @Override
    void backwardStep(Packing packing, int step) {
        int rows = packing.rows(step);
        cell.select(packing, step);
        squashedCell.select(packing.start(step), rows);
        multiply(outgoingGradient, gates.gate(OUTPUT), cellGradient.resize(rows));
        kernels.backpropagate(Activation.TANH, squashedCell, cellGradient);
        if (step + 1 < packing.steps()) kernels.add(carried, cellGradient.resize(carried.rows()));
        cellGradient.resize(rows);

        multiply(cellGradient, gates.gate(CANDIDATE), gateGradients.gate(INPUT));
        multiply(cellGradient, cell.before, gateGradients.gate(FORGET));
        multiply(cellGradient, gates.gate(INPUT), gateGradients.gate(CANDIDATE));
        multiply(outgoingGradient, squashedCell, gateGradients.gate(OUTPUT));
        kernels.backpropagate(Activation.SIGMOID, gates.firstTwo(), gateGradients.firstTwo());
        kernels.backpropagate(Activation.TANH, gates.gate(CANDIDATE), gateGradients.gate(CANDIDATE));
        kernels.backpropagate(Activation.SIGMOID, gates.gate(OUTPUT), gateGradients.gate(OUTPUT));
        if (step == 0) return;
        multiply(cellGradient, gates.gate(FORGET), carried.resize(rows));
        fromHidden.propagate(gateGradients.step(), incomingGradient);
    }

    @Override
    Gates hiddenShareGradients() {
        return gateGradients;
    }
}
