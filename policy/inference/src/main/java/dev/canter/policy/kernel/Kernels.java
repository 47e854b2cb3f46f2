package dev.canter.policy.kernel;

import dev.canter.policy.config.Activation;

/**
 * The operations that take a network's time. Implementations hold no state and allocate nothing. Each result is summed
 * in a fixed order, so it does not depend on the other rows of a batch, the vector width or the JIT compiler. Ranges of
 * arrays hold a multiple of {@link Matrix#PADDING} values.
 */
public sealed interface Kernels permits ScalarKernels, VectorKernels {
    /** The vector kernels where this JVM runs them well, else their scalar twins. */
    static Kernels best() {
        return KernelChoice.BEST;
    }

    static Kernels scalar() {
        return ScalarKernels.ASKED_FOR;
    }

    /** Has the JVM compile the kernels of small networks. On a spare thread, it shortens the start of a run. */
    static void warmUp() {
        WarmUp.run();
    }

    /** One line that says which kernels these are and, if they are the slow ones, why. */
    String description();

    /** {@code c = start + a b}. The start may be {@code c} itself, or a {@linkplain Matrix#repeated() bias}. */
    void multiply(Operand a, Matrix b, Matrix start, Matrix c);

    default void multiply(Matrix a, Matrix b, Matrix start, Matrix c) {
        multiply(a.operand(), b, start, c);
    }

    /**
     * {@code c = start + a transpose(b)}, for a {@code b} of a few rows. The rows of both must fill whole vectors. Its
     * sums are in another order than those of {@link #multiply}.
     */
    void multiplyNarrow(Matrix a, Matrix b, Matrix start, Matrix c);

    /** {@code c += transpose(a) b}. */
    default void addTransposedProduct(Matrix a, Matrix b, Matrix c) {
        multiply(a.operand().transposed(), b, c, c);
    }

    /** Adds all rows of {@code rows} to the first row of {@code sums}. */
    void addRows(Matrix rows, Matrix sums);

    /** {@code to += from}, for matrices of one shape. */
    default void add(Matrix from, Matrix to) {
        addScaled(to, 1, from, to);
    }

    /** {@code out = a + scale * b}, for matrices of one shape; {@code out} may be either of the others. */
    void addScaled(Matrix a, float scale, Matrix b, Matrix out);

    /** {@code out = start + a * b}, value by value. The start may be {@code out} itself, or a repeated row. */
    void multiplyValues(Matrix a, Matrix b, Matrix start, Matrix out);

    void activate(Activation activation, Matrix values);

    /** Turns the gradient of an activation's {@code outputs} into that of its inputs. */
    void backpropagate(Activation activation, Matrix outputs, Matrix gradient);

    /** Adds a range of {@code part} to {@code total} and zeroes it. */
    void drain(float[] part, float[] total, int from, int to);

    double sumOfSquares(float[] values, int from, int to);

    /**
     * Applies one step to a range of weights and moments, and zeroes that range of the gradient.
     *
     * @hidden
     */
    void adam(AdamStep step, int from, int to);
}
