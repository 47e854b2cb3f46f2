package dev.canter.policy.layer;

import dev.canter.policy.checkpoint.Tensor;
import dev.canter.policy.kernel.Matrix;
import org.jspecify.annotations.Nullable;

/** One learned tensor of a network, as a matrix inside the array that holds them all. */
public final class Parameter {
    private final ParameterSpec spec;
    private final int index;
    private final int offset;
    private final Matrix values;
    private @Nullable Matrix transposed;

    Parameter(ParameterSpec spec, int index, float[] all, int offset) {
        this.spec = spec;
        this.index = index;
        this.offset = offset;
        this.values = in(all);
    }

    public ParameterSpec spec() {
        return spec;
    }

    public Matrix values() {
        return values;
    }

    /** A transposed copy, which from now on follows the values. Ask while building a layer. */
    public synchronized Matrix transposed() {
        if (transposed == null) {
            transposed = Matrix.allocate(values.columns(), values.rows());
            refresh();
        }
        return transposed;
    }

    /** Call after changing the values. */
    public void refresh() {
        if (transposed != null) values.transposeInto(transposed);
    }

    /** This parameter's part of an array laid out like the weights, in PyTorch's order. */
    public Tensor read(float[] all) {
        float[] flat = new float[Math.toIntExact(spec.size())];
        visit((position, index) -> flat[position] = all[index]);
        return Tensor.of(spec.shape(), flat);
    }

    /** The reverse of {@link #read}. */
    public void write(float[] flat, float[] all) {
        visit((position, index) -> all[index] = flat[position]);
    }

    /** Pairs a value's position in PyTorch's order with its index among all weights. */
    private interface Visitor {
        void accept(int position, int index);
    }

    private void visit(Visitor visitor) {
        int outputs = spec.outputs();
        int block = outputs / spec.blocks();
        int rows = values.rows();
        boolean weights = spec.layout() == ParameterSpec.Layout.WEIGHTS;
        int inputs = weights ? spec.shape().get(1) : rows;
        int window = rows / inputs;
        for (int output = 0; output < outputs; output++) {
            int column = output / block * Matrix.padded(block) + output % block;
            int position = weights ? output * rows : output;
            for (int input = 0; input < inputs; input++) {
                for (int tap = 0; tap < window; tap++, position += weights ? 1 : outputs) {
                    visitor.accept(position, values.index(tap * inputs + input, column));
                }
            }
        }
    }

    int index() {
        return index;
    }

    Matrix in(float[] all) {
        return Matrix.over(all, offset, spec.rows(), spec.columns());
    }
}
