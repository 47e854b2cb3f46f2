package dev.canter.policy.layer;

import dev.canter.policy.kernel.Matrix;
import java.util.List;

/**
 * A learned tensor, with its name and shape as PyTorch would have them.
 *
 * @param blocks the number of equal parts, such as the gates of an LSTM, into which its columns are divided. Each part
 *     is padded to whole vectors, so that kernels can work on it alone.
 */
public record ParameterSpec(String name, List<Integer> shape, Layout layout, Initializer initializer, int blocks) {
    /** How the tensor is arranged as a {@link Matrix} while the network runs. */
    public enum Layout {
        /** The last dimension gives the columns. */
        AS_IS,
        /**
         * For {@code [outputs, inputs, ...window]}: a row for each window position and input, a column for each output.
         */
        WEIGHTS
    }

    public ParameterSpec {
        shape = List.copyOf(shape);
    }

    public ParameterSpec(String name, List<Integer> shape, Layout layout, Initializer initializer) {
        this(name, shape, layout, initializer, 1);
    }

    /** A vector whose values all start at {@code initial}. */
    public static ParameterSpec vector(String name, int size, float initial) {
        return new ParameterSpec(name, List.of(size), Layout.AS_IS, Initializer.constant(initial));
    }

    /** The number of values, without padding. */
    public long size() {
        return shape.stream().mapToLong(size -> size).reduce(1, Math::multiplyExact);
    }

    /** The floats that it takes in a network, padding included. */
    public long floats() {
        return Matrix.floats(size() / outputs(), columns());
    }

    /** The size of the dimension that becomes the columns. */
    int outputs() {
        return layout == Layout.WEIGHTS ? shape.get(0) : shape.get(shape.size() - 1);
    }

    int columns() {
        return blocks == 1 ? outputs() : blocks * Matrix.padded(outputs() / blocks);
    }

    int rows() {
        return Math.toIntExact(size() / outputs());
    }
}
