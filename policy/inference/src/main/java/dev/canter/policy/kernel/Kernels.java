package dev.canter.policy.kernel;

import dev.canter.policy.config.Activation;
import dev.canter.policy.kernel.internal.KernelChoice;

/**
 * The matrix operations in which a network spends its time. Implementations hold no state and allocate nothing. Each
 * result is summed in a fixed order, so it does not depend on the other rows of a batch, the vector width or the JIT
 * compiler. Operands whose sizes do not fit are refused with an exception.
 */
public sealed interface Kernels permits ScalarKernels, VectorKernels {
    /** The vector kernels if this JVM compiles them to SIMD instructions, and otherwise the scalar kernels. */
    static Kernels best() {
        return KernelChoice.REASON_FOR_SCALAR.isEmpty() ? VectorKernels.INSTANCE : ScalarKernels.FALLBACK;
    }

    /** The kernels in plain Java, which run on any JVM. */
    static Kernels scalar() {
        return ScalarKernels.REQUESTED;
    }

    /** Has the JIT compiler compile the kernels of small networks. On a spare thread, this starts a run sooner. */
    static void warmUp() {
        KernelWarmUp.run();
    }

    /** One line that says which kernels these are and, if they are the slow ones, why. */
    String description();

    /**
     * The matrix product {@code c = start + a b}. {@code start} may be {@code c} itself, or a
     * {@linkplain Matrix#repeated() repeated row} such as a bias.
     */
    void multiply(Operand a, Matrix b, Matrix start, Matrix c);

    default void multiply(Matrix a, Matrix b, Matrix start, Matrix c) {
        multiply(a.operand(), b, start, c);
    }

    /**
     * {@code c = start + a transpose(b)}, which is faster than {@link #multiply} when {@code c} has only a few columns,
     * and adds in another order. The width of {@code a} and {@code b} must be a multiple of {@link Matrix#PADDING}.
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

    /** {@code out = start + a * b}, element by element. {@code start} may be {@code out} itself, or a repeated row. */
    void multiplyValues(Matrix a, Matrix b, Matrix start, Matrix out);

    /** Applies an activation in place. */
    void activate(Activation activation, Matrix values);

    /** Turns the gradient of an activation's {@code outputs} into the gradient of its inputs, in place. */
    void backpropagate(Activation activation, Matrix outputs, Matrix gradient);

    /**
     * Adds a range of {@code part} to the same range of {@code total}, and zeroes it in {@code part}. The length of the
     * range must be a multiple of {@link Matrix#PADDING}.
     */
    void drain(float[] part, float[] total, int from, int to);

    /** The sum of the squares in a range, whose length must be a multiple of {@link Matrix#PADDING}. */
    double sumOfSquares(float[] values, int from, int to);
}
