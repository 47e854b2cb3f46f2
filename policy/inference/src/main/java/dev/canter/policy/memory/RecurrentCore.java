package dev.canter.policy.memory;

import dev.canter.policy.config.Memory;
import dev.canter.policy.kernel.Matrix;
import dev.canter.policy.layer.Gradients;
import dev.canter.policy.layer.Layer;
import dev.canter.policy.layer.LayerContext;
import dev.canter.policy.layer.Shape;
import dev.canter.policy.spec.MemorySpec;
import java.util.Arrays;

/**
 * Runs the stacked layers of a {@link MemorySpec} on one thread. A sequence never spans two episodes, and starts from
 * the state that was stored with its first step, so the state never needs a reset within a batch.
 */
public final class RecurrentCore {
    private final RecurrentLayer[] layers;
    /** In the order of a stored state: each layer's hidden state, and then for an LSTM each layer's cell state. */
    private final StateSequence[] vectors;

    private final int size;

    public RecurrentCore(MemorySpec spec, LayerContext context) {
        size = spec.size();
        layers = new RecurrentLayer[spec.layers()];
        Arrays.setAll(layers, layer -> {
            LayerContext own = layer == 0 ? context : context.next(Shape.vector(size), true);
            return spec.cell() == Memory.GRU ? new GruLayer(spec, layer, own) : new LstmLayer(spec, layer, own);
        });
        vectors = new StateSequence[spec.stateSize() / size];
        Arrays.setAll(vectors, i -> layers[i % layers.length].states().get(i / layers.length));
    }

    /** Sets the state that a sequence starts from, which lies in {@code states} from {@code offset}. */
    public void start(int sequence, float[] states, int offset) {
        for (int i = 0; i < vectors.length; i++) vectors[i].setInitial(sequence, states, offset + i * size);
    }

    /** Writes the state that followed a row of the last forward pass to {@code states}, from {@code offset}. */
    public void store(int row, float[] states, int offset) {
        for (int i = 0; i < vectors.length; i++) vectors[i].copyOutgoing(row, states, offset + i * size);
    }

    public Matrix forward(Matrix input, SequencePacking packing) {
        Matrix values = input;
        for (RecurrentLayer layer : layers) values = layer.forward(values, packing);
        return values;
    }

    /** Backpropagates through all time steps of the last forward pass, with the contract of {@link Layer#backward}. */
    public Matrix backward(Matrix outputGradient, SequencePacking packing, Gradients gradients) {
        Matrix gradient = outputGradient;
        for (int i = layers.length - 1; i >= 0; i--) gradient = layers[i].backward(gradient, packing, gradients);
        return gradient;
    }
}
