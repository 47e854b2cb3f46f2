package dev.canter.policy.memory;

import dev.canter.policy.kernel.Kernels;
import dev.canter.policy.kernel.Matrix;
import dev.canter.policy.layer.Affine;
import dev.canter.policy.layer.Gradients;
import dev.canter.policy.layer.LayerContext;
import dev.canter.policy.spec.MemorySpec;
import java.util.List;

/**
 * One layer of a core. Only the product with the hidden state has to go step by step; the input's product, and all
 * those for the parameters' gradients, are each done once for the whole batch.
 */
abstract sealed class RecurrentLayer permits GruLayer, LstmLayer {
    final Kernels kernels;
    final Affine fromHidden;
    final Track hidden;
    final Matrix zeros;

    /** The input's share of the gates, which a step turns into the gates themselves. */
    final Gates gates;

    /** The gradient of that share. */
    final Gates gateGradients;

    /** The gradient of the hidden state that the selected step put out, and of the one that came in. */
    final Matrix outgoingGradient;

    final Matrix incomingGradient;

    private final Affine fromInput;
    private final Matrix hiddenGradients;
    private final Matrix inputGradient;
    private final boolean propagates;
    private Matrix input;

    RecurrentLayer(MemorySpec spec, int layer, LayerContext context) {
        int learningRows = context.learning() ? context.samples() : 0;
        kernels = context.kernels();
        propagates = context.propagates();
        fromInput =
                new Affine(context, spec.parameter("weight_ih", layer), spec.parameter("bias_ih", layer), propagates);
        fromHidden = new Affine(
                context, spec.parameter("weight_hh", layer), spec.parameter("bias_hh", layer), context.learning());
        hidden = new Track(context.samples(), spec.size());
        zeros = Matrix.allocate(1, spec.size()).repeated();
        gates = new Gates(context.samples(), spec.gates(), spec.size());
        gateGradients = new Gates(learningRows, spec.gates(), spec.size());
        hiddenGradients = Matrix.allocate(learningRows, spec.size());
        outgoingGradient = hiddenGradients.view();
        incomingGradient = Matrix.allocate(learningRows, spec.size());
        inputGradient = context.allocateInputGradient();
        input = context.input().allocate(0);
    }

    /** The vectors that it carries between steps, the hidden one first. */
    abstract List<Track> tracks();

    /** Turns the selected rows of {@link #gates} and {@code hidden.before} into {@code hidden.after}. */
    abstract void forwardStep(Packing packing, int step);

    /**
     * From {@link #outgoingGradient}, fills the selected rows of {@link #gateGradients}, and {@link #incomingGradient}.
     */
    abstract void backwardStep(Packing packing, int step);

    /** The gradient of the hidden state's share of the gates. */
    abstract Gates hiddenShareGradients();

    final Matrix forward(Matrix input, Packing packing) {
        this.input = input;
        fromInput.apply(input, gates.all(input.rows()));
        for (int step = 0; step < packing.steps(); step++) {
            gates.select(packing.start(step), packing.rows(step));
            hidden.advance(packing, step);
            forwardStep(packing, step);
        }
        return hidden.outgoing(input.rows());
    }

    final Matrix backward(Matrix outputGradient, Packing packing, Gradients gradients) {
        int rows = input.rows();
        // Steps add to the padding too, where a NaN from one bad minibatch would stay for good.
        hiddenGradients.resize(rows).clear();
        hiddenGradients.copyColumns(0, outputGradient, 0, hiddenGradients.columns());
        for (int step = packing.steps() - 1; step >= 0; step--) {
            int first = packing.start(step);
            int count = packing.rows(step);
            gates.select(first, count);
            gateGradients.select(first, count);
            hidden.select(packing, step);
            outgoingGradient.select(first, count);
            incomingGradient.resize(count);
            backwardStep(packing, step);
            if (step > 0) kernels.add(incomingGradient, outgoingGradient.select(packing.start(step - 1), count));
        }
        fromHidden.accumulate(hidden.incoming(rows), hiddenShareGradients().all(rows), gradients);
        fromInput.accumulate(input, gateGradients.all(rows), gradients);
        if (propagates) fromInput.propagate(gateGradients.all(rows), inputGradient.resize(rows));
        return inputGradient;
    }

    /** {@code out = a * b}, value by value. */
    final void multiply(Matrix a, Matrix b, Matrix out) {
        kernels.multiplyValues(a, b, zeros, out);
    }
}
