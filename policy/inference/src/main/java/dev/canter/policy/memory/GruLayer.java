package dev.canter.policy.memory;

import dev.canter.policy.config.Activation;
import dev.canter.policy.kernel.Matrix;
import dev.canter.policy.layer.LayerContext;
import dev.canter.policy.spec.MemorySpec;
import java.util.List;

/** A GRU: {@code n = tanh(x_n + r * h_n)} and {@code h' = n + z * (h - n)}, with sigmoid gates r and z. */
final class GruLayer extends RecurrentLayer {
    private static final int RESET = 0;
    private static final int UPDATE = 1;
    private static final int NEW = 2;

    /** {@code h W_hh + b_hh} for each gate. Once the update gate's term is used, its place stores {@code h - n}. */
    private final GateBuffer hiddenTerms;

    private final GateBuffer hiddenTermGradients;
    /** The part of the gradient that reaches the previous hidden state directly, through {@code z * h}. */
    private final Matrix throughUpdate;

    GruLayer(MemorySpec spec, int layer, LayerContext context) {
        super(spec, layer, context);
        int learningRows = context.learning() ? context.samples() : 0;
        hiddenTerms = new GateBuffer(context.samples(), spec.gates(), spec.size());
        hiddenTermGradients = new GateBuffer(learningRows, spec.gates(), spec.size());
        throughUpdate = Matrix.allocate(learningRows, spec.size());
    }

    @Override
    List<StateSequence> states() {
        return List.of(hidden);
    }

    @Override
    void forwardStep(SequencePacking packing, int step) {
        hiddenTerms.select(packing, step);
        fromHidden.apply(hidden.before, hiddenTerms.step());
        kernels.add(hiddenTerms.firstTwo(), gates.firstTwo());
        kernels.activate(Activation.SIGMOID, gates.firstTwo());
        kernels.multiplyValues(gates.gate(RESET), hiddenTerms.gate(NEW), gates.gate(NEW), gates.gate(NEW));
        kernels.activate(Activation.TANH, gates.gate(NEW));
        kernels.addScaled(hidden.before, -1, gates.gate(NEW), hiddenTerms.gate(UPDATE));
        kernels.multiplyValues(gates.gate(UPDATE), hiddenTerms.gate(UPDATE), gates.gate(NEW), hidden.after);
    }

    @Override
    void backwardStep(SequencePacking packing, int step) {
        hiddenTerms.select(packing, step);
        hiddenTermGradients.select(packing, step);
        multiply(outgoingGradient, gates.gate(UPDATE), throughUpdate.resize(packing.rows(step)));
        kernels.addScaled(outgoingGradient, -1, throughUpdate, gateGradients.gate(NEW));
        kernels.backpropagate(Activation.TANH, gates.gate(NEW), gateGradients.gate(NEW));
        multiply(gateGradients.gate(NEW), hiddenTerms.gate(NEW), gateGradients.gate(RESET));
        multiply(outgoingGradient, hiddenTerms.gate(UPDATE), gateGradients.gate(UPDATE));
        kernels.backpropagate(Activation.SIGMOID, gates.firstTwo(), gateGradients.firstTwo());

        hiddenTermGradients
                .firstTwo()
                .copyColumns(0, gateGradients.firstTwo(), 0, gates.firstTwo().columns());
        multiply(gateGradients.gate(NEW), gates.gate(RESET), hiddenTermGradients.gate(NEW));
        if (step == 0) return;
        fromHidden.propagate(hiddenTermGradients.step(), incomingGradient);
        kernels.add(throughUpdate, incomingGradient);
    }

    @Override
    GateBuffer hiddenTermGradients() {
        return hiddenTermGradients;
    }
}
