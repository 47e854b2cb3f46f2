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
        this.values = viewIn(all);
    }

    public ParameterSpec spec() {
        return spec;
    }

    public Matrix values() {
        return values;
    }

    /** A transposed copy of the values, which {@link #refresh} keeps up to date. Ask for it while building a layer. */
    public synchronized Matrix transposed() {
        if (transposed == null) {
            transposed = Matrix.allocate(values.columns(), values.rows());
            refresh();
        }
        return transposed;
    }

    /** Updates the transposed copy. Call it after changing the values. */
    public void refresh() {
        if (transposed != null) values.transposeInto(transposed);
    }

    /** This parameter's part of an array that is laid out like the weights, as a tensor in PyTorch's layout. */
    public Tensor read(float[] all) {
        float[] flat = new float[Math.toIntExact(spec.size())];
        forEachValue((position, index) -> flat[position] = all[index]);
        return Tensor.of(spec.shape(), flat);
    }

    /** The reverse of {@link #read}. */
    public void write(float[] flat, float[] all) {
        forEachValue((position, index) -> all[index] = flat[position]);
    }

    /** Receives a value's position in the PyTorch tensor, and its index in the array of all weights. */
    private interface Visitor {
        void accept(int position, int index);
    }

    private void forEachValue(Visitor visitor) {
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
                for (int pixel = 0; pixel < window; pixel++, position += weights ? 1 : outputs) {
                    visitor.accept(position, values.index(pixel * inputs + input, column));
                }
            }
        }
    }

    int index() {
        return index;
    }

    /** This parameter's part of an array that is laid out like the weights. */
    Matrix viewIn(float[] all) {
        return Matrix.over(all, offset, spec.rows(), spec.columns());
    }
}
