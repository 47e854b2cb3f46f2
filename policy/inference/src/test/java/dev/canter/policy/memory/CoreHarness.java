package dev.canter.policy.memory;

import dev.canter.policy.kernel.Kernels;
import dev.canter.policy.kernel.Matrix;
import dev.canter.policy.layer.Gradients;
import dev.canter.policy.layer.LayerContext;
import dev.canter.policy.layer.Parameters;
import dev.canter.policy.layer.Shape;
import dev.canter.policy.spec.MemorySpec;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Runs a core on arrays ordered by step and row, which it cuts into sequences where a mask is 0. */
final class CoreHarness {
    /** Steps of one row. One that does not start an episode starts from that row's first state. */
    private record Sequence(int first, int length) {}

    final Parameters parameters;
    private final MemorySpec spec;
    private final int inputs;
    private final int rows;
    private final float[] mask;
    private final RecurrentCore core;
    private final SequencePacking packing;
    private final List<Sequence> sequences = new ArrayList<>();

    /** For each packed row, its step times the number of rows, plus its row. */
    private final List<Integer> order = new ArrayList<>();

    private Gradients gradients;

    CoreHarness(MemorySpec spec, int inputs, int rows, float[] mask, Kernels kernels) {
        this.spec = spec;
        this.inputs = inputs;
        this.rows = rows;
        this.mask = mask;
        parameters = new Parameters(spec.parameters(inputs));
        gradients = new Gradients(parameters);
        core = new RecurrentCore(
                spec, new LayerContext(Shape.vector(inputs), mask.length + 2, parameters, kernels, true, true));
        packing = new SequencePacking(mask.length / rows);
        for (int first = 0; first < mask.length; first++) {
            if (first >= rows && mask[first] != 0) continue;
            int length = 1;
            while (first + length * rows < mask.length && mask[first + length * rows] != 0) length++;
            sequences.add(new Sequence(first, length));
        }
        sequences.sort(Comparator.comparingInt(Sequence::length).reversed());
        for (int step = 0; step < sequences.get(0).length(); step++) {
            for (Sequence sequence : sequences) {
                if (step < sequence.length()) order.add(sequence.first() + step * rows);
            }
            packing.addStep(order.size() - packing.totalRows());
        }
    }

    void set(String name, float[] values) {
        parameters.get(name).write(values, parameters.values());
        parameters.get(name).refresh();
    }

    /** Takes the first state of each row, and returns all outputs. */
    float[] forward(float[] values, float[] states) {
        for (int i = 0; i < sequences.size(); i++) {
            int first = sequences.get(i).first();
            boolean fresh = mask[first] == 0;
            core.start(i, fresh ? new float[spec.stateSize()] : states, fresh ? 0 : first * spec.stateSize());
        }
        return unpack(core.forward(pack(values, inputs), packing));
    }

    /** The state of each row after its last step. */
    float[] lastStates() {
        float[] states = new float[rows * spec.stateSize()];
        for (int row = 0; row < rows; row++) {
            core.store(order.indexOf(mask.length - rows + row), states, row * spec.stateSize());
        }
        return states;
    }

    float[] backward(float[] outputGradient) {
        gradients = new Gradients(parameters);
        return unpack(core.backward(pack(outputGradient, spec.size()), packing, gradients));
    }

    float[] gradient(String name) {
        return parameters.get(name).read(gradients.values()).floats();
    }

    private Matrix pack(float[] values, int width) {
        Matrix packed = Matrix.allocate(order.size(), width);
        for (int row = 0; row < order.size(); row++) {
            System.arraycopy(values, order.get(row) * width, packed.data(), packed.index(row, 0), width);
        }
        return packed;
    }

    private float[] unpack(Matrix packed) {
        int width = packed.columns();
        float[] values = new float[order.size() * width];
        for (int row = 0; row < order.size(); row++) {
            System.arraycopy(packed.data(), packed.index(row, 0), values, order.get(row) * width, width);
        }
        return values;
    }
}
