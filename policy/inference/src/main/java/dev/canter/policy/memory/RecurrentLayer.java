package dev.canter.policy.memory;

import dev.canter.policy.kernel.Kernels;
import dev.canter.policy.kernel.Matrix;
import dev.canter.policy.layer.Affine;
import dev.canter.policy.layer.Gradients;
import dev.canter.policy.layer.LayerContext;
import dev.canter.policy.spec.MemorySpec;
import java.util.List;

/**
 * One layer of a GRU or LSTM. Each gate adds a term from the input, {@code x W_ih + b_ih}, to a term from the hidden
 * state. Only the latter has to be computed step by step, by the subclass. The input terms and the parameters'
 * gradients are each one large product for the whole batch, which is much faster.
 */
abstract sealed class RecurrentLayer permits GruLayer, LstmLayer {
    final Kernels kernels;
    final Affine fromHidden;
    final StateSequence hidden;
    final Matrix zeros;

    /** First the input terms of the gates, which {@link #forwardStep} then replaces with the gates' values. */
    final GateBuffer gates;

    /** The gradient of the input terms. */
    final GateBuffer gateGradients;

    /** The gradient of the hidden state after the selected step. */
    final Matrix outgoingGradient;

    /** The gradient of the hidden state before the selected step. */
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
        hidden = new StateSequence(context.samples(), spec.size());
        zeros = Matrix.allocate(1, spec.size()).repeated();
        gates = new GateBuffer(context.samples(), spec.gates(), spec.size());
        gateGradients = new GateBuffer(learningRows, spec.gates(), spec.size());
        hiddenGradients = Matrix.allocate(learningRows, spec.size());
        outgoingGradient = hiddenGradients.view();
        incomingGradient = Matrix.allocate(learningRows, spec.size());
        inputGradient = context.allocateInputGradient();
        input = context.input().allocate(0);
    }

    /** The state vectors that the layer carries from step to step, the hidden state first. */
    abstract List<StateSequence> states();

    /** Turns the selected rows of {@link #gates} and {@code hidden.before} into {@code hidden.after}. */
    abstract void forwardStep(SequencePacking packing, int step);

    /** Computes the selected rows of {@link #gateGradients}, and {@link #incomingGradient}. */
    abstract void backwardStep(SequencePacking packing, int step);

    /** The gradient of the hidden state's terms of the gates. */
    abstract GateBuffer hiddenTermGradients();

    final Matrix forward(Matrix input, SequencePacking packing) {
        this.input = input;
        fromInput.apply(input, gates.all(input.rows()));
        for (int step = 0; step < packing.steps(); step++) {
            gates.select(packing, step);
            hidden.advance(packing, step);
            forwardStep(packing, step);
        }
        return hidden.outgoing(input.rows());
    }

    final Matrix backward(Matrix outputGradient, SequencePacking packing, Gradients gradients) {
        int rows = input.rows();
        // The padding is cleared too. The steps add to it, so a NaN from one bad minibatch would otherwise stay there.
        hiddenGradients.resize(rows).clear();
        hiddenGradients.copyColumns(0, outputGradient, 0, hiddenGradients.columns());
        for (int step = packing.steps() - 1; step >= 0; step--) {

            int count = packing.rows(step);
            gates.select(packing, step);
            gateGradients.select(packing, step);
            hidden.select(packing, step);
            outgoingGradient.select(packing.start(step), count);
            incomingGradient.resize(count);
            backwardStep(packing, step);
            if (step > 0) kernels.add(incomingGradient, outgoingGradient.select(packing.start(step - 1), count));
        }
        fromHidden.accumulate(hidden.incoming(rows), hiddenTermGradients().all(rows), gradients);
        fromInput.accumulate(input, gateGradients.all(rows), gradients);
        if (propagates) fromInput.propagate(gateGradients.all(rows), inputGradient.resize(rows));
        return inputGradient;
    }

    /** {@code out = a * b}, value by value. */
    final void multiply(Matrix a, Matrix b, Matrix out) {
        kernels.multiplyValues(a, b, zeros, out);
    }
}
