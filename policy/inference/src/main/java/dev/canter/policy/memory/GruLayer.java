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

    /** The hidden state's share of the gates. Once used, its update gate makes room for {@code h - n}. */
    private final Gates share;

    private final Gates shareGradients;
    private final Matrix throughUpdate;

    GruLayer(MemorySpec spec, int layer, LayerContext context) {
        super(spec, layer, context);
        int learningRows = context.learning() ? context.samples() : 0;
        share = new Gates(context.samples(), spec.gates(), spec.size());
        shareGradients = new Gates(learningRows, spec.gates(), spec.size());
        throughUpdate = Matrix.allocate(learningRows, spec.size());
    }

    @Override
    List<Track> tracks() {
        return List.of(hidden);
    }

    @Override
    void forwardStep(Packing packing, int step) {
        share.select(packing.start(step), packing.rows(step));
        fromHidden.apply(hidden.before, share.step());
        kernels.add(share.firstTwo(), gates.firstTwo());
        kernels.activate(Activation.SIGMOID, gates.firstTwo());
        kernels.multiplyValues(gates.gate(RESET), share.gate(NEW), gates.gate(NEW), gates.gate(NEW));
        kernels.activate(Activation.TANH, gates.gate(NEW));
        kernels.addScaled(hidden.before, -1, gates.gate(NEW), share.gate(UPDATE));
        kernels.multiplyValues(gates.gate(UPDATE), share.gate(UPDATE), gates.gate(NEW), hidden.after);
    }

    @Override
    void backwardStep(Packing packing, int step) {
        share.select(packing.start(step), packing.rows(step));
        shareGradients.select(packing.start(step), packing.rows(step));
        multiply(outgoingGradient, gates.gate(UPDATE), throughUpdate.resize(packing.rows(step)));
        kernels.addScaled(outgoingGradient, -1, throughUpdate, gateGradients.gate(NEW));
        kernels.backpropagate(Activation.TANH, gates.gate(NEW), gateGradients.gate(NEW));
        multiply(gateGradients.gate(NEW), share.gate(NEW), gateGradients.gate(RESET));
        multiply(outgoingGradient, share.gate(UPDATE), gateGradients.gate(UPDATE));
        kernels.backpropagate(Activation.SIGMOID, gates.firstTwo(), gateGradients.firstTwo());

        shareGradients
                .firstTwo()
                .copyColumns(0, gateGradients.firstTwo(), 0, gates.firstTwo().columns());
        multiply(gateGradients.gate(NEW), gates.gate(RESET), shareGradients.gate(NEW));
        if (step == 0) return;
        fromHidden.propagate(shareGradients.step(), incomingGradient);
        kernels.add(throughUpdate, incomingGradient);
    }

    @Override
    Gates hiddenShareGradients() {
        return shareGradients;
    }
}
