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

    private final StateSequence cell;
    private final Matrix hiddenTerms;
    private final Matrix tanhOfCell;
    private final Matrix cellGradient;

    /** The gradient that the next time step passed back to the cell state, for the sequences that have a next step. */
    private final Matrix carriedGradient;

    LstmLayer(MemorySpec spec, int layer, LayerContext context) {
        super(spec, layer, context);
        int learningRows = context.learning() ? context.samples() : 0;
        cell = new StateSequence(context.samples(), spec.size());
        hiddenTerms = Matrix.allocate(context.samples(), gates.step().columns());
        tanhOfCell = Matrix.allocate(context.samples(), spec.size());
        cellGradient = Matrix.allocate(learningRows, spec.size());
        carriedGradient = Matrix.allocate(learningRows, spec.size());
    }

    @Override
    List<StateSequence> states() {
        return List.of(hidden, cell);
    }

    @Override
    void forwardStep(SequencePacking packing, int step) {
        cell.advance(packing, step);
        fromHidden.apply(hidden.before, hiddenTerms.resize(packing.rows(step)));
        kernels.add(hiddenTerms, gates.step());
        kernels.activate(Activation.SIGMOID, gates.firstTwo());
        kernels.activate(Activation.TANH, gates.gate(CANDIDATE));
        kernels.activate(Activation.SIGMOID, gates.gate(OUTPUT));
        multiply(gates.gate(FORGET), cell.before, cell.after);
        kernels.multiplyValues(gates.gate(INPUT), gates.gate(CANDIDATE), cell.after, cell.after);
        tanhOfCell.select(packing.start(step), packing.rows(step)).copyColumns(0, cell.after, 0, cell.after.columns());
        kernels.activate(Activation.TANH, tanhOfCell);
        multiply(gates.gate(OUTPUT), tanhOfCell, hidden.after);
    }

    @Override
    void backwardStep(SequencePacking packing, int step) {
        int rows = packing.rows(step);
        cell.select(packing, step);
        tanhOfCell.select(packing.start(step), rows);
        multiply(outgoingGradient, gates.gate(OUTPUT), cellGradient.resize(rows));
        kernels.backpropagate(Activation.TANH, tanhOfCell, cellGradient);
        if (step + 1 < packing.steps()) kernels.add(carriedGradient, cellGradient.resize(carriedGradient.rows()));
        cellGradient.resize(rows);

        multiply(cellGradient, gates.gate(CANDIDATE), gateGradients.gate(INPUT));
        multiply(cellGradient, cell.before, gateGradients.gate(FORGET));
        multiply(cellGradient, gates.gate(INPUT), gateGradients.gate(CANDIDATE));
        multiply(outgoingGradient, tanhOfCell, gateGradients.gate(OUTPUT));
        kernels.backpropagate(Activation.SIGMOID, gates.firstTwo(), gateGradients.firstTwo());
        kernels.backpropagate(Activation.TANH, gates.gate(CANDIDATE), gateGradients.gate(CANDIDATE));
        kernels.backpropagate(Activation.SIGMOID, gates.gate(OUTPUT), gateGradients.gate(OUTPUT));
        if (step == 0) return;
        multiply(cellGradient, gates.gate(FORGET), carriedGradient.resize(rows));
        fromHidden.propagate(gateGradients.step(), incomingGradient);
    }

    @Override
    GateBuffer hiddenTermGradients() {
        return gateGradients;
    }
}
