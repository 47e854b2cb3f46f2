package dev.canter.policy.spec;

import dev.canter.common.BadInputException;
import dev.canter.common.validation.Problems;
import dev.canter.policy.config.Memory;
import dev.canter.policy.kernel.Matrix;
import dev.canter.policy.layer.Initializer;
import dev.canter.policy.layer.ParameterSpec;
import java.util.ArrayList;
import java.util.List;

/** A stacked GRU or LSTM, with PyTorch's parameters, gate order and arithmetic. */
public record MemorySpec(String name, Memory cell, int size, int layers) {
    public MemorySpec {
        if (cell == Memory.NONE) {
            throw new BadInputException("memory " + name + " must be a GRU or an LSTM; for none, leave it out");
        }
        new Problems()
                .atLeast("the size of memory " + name, size, 1)
                .atLeast("the layers of memory " + name, layers, 1)
                .throwIfAny();
    }

    /** The number of gates: reset, update and new for a GRU; input, forget, cell and output for an LSTM. */
    public int gates() {
        return cell == Memory.GRU ? 3 : 4;
    }

    /** The floats of its state: each layer's hidden vector, and then for an LSTM each layer's cell. */
    public int stateSize() {
        return (cell == Memory.GRU ? 1 : 2) * layers * size;
    }

    /** The full name of a layer's {@code weight_ih}, {@code weight_hh}, {@code bias_ih} or {@code bias_hh}. */
    public String parameter(String kind, int layer) {
        return name + "." + kind + "_l" + layer;
    }

    public List<ParameterSpec> parameters(int inputs) {
        List<ParameterSpec> parameters = new ArrayList<>();
        for (int layer = 0; layer < layers; layer++) {
            parameters.add(weights(parameter("weight_ih", layer), layer == 0 ? inputs : size));
            parameters.add(weights(parameter("weight_hh", layer), size));
            parameters.add(biases(parameter("bias_ih", layer)));
            parameters.add(biases(parameter("bias_hh", layer)));
        }
        return parameters;
    }

    /** The floats that a thread keeps for each sample: per layer, four buffers of gates and seven state vectors. */
    long workspace(int inputs) {
        return Matrix.floats(1, inputs) + (long) layers * (4 * gates() + 7) * Matrix.floats(1, size);
    }

    private ParameterSpec weights(String parameter, int inputs) {
        return new ParameterSpec(
                parameter,
                List.of(gates() * size, inputs),
                ParameterSpec.Layout.WEIGHTS,
                Initializer.orthogonal(1),
                gates());
    }

    private ParameterSpec biases(String parameter) {
        return new ParameterSpec(
                parameter, List.of(gates() * size), ParameterSpec.Layout.AS_IS, Initializer.constant(0), gates());
    }
}
