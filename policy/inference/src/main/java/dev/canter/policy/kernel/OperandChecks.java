package dev.canter.policy.kernel;

import java.util.Objects;

/**
 * Checks the operands of a kernel once for each call. The launcher turns off the Vector API's own bounds checks for
 * speed, so these checks and those of {@link Matrix}'s constructor are all that keeps a kernel inside its arrays.
 */
final class OperandChecks {
    private OperandChecks() {}

    static void checkProduct(int rows, int depth, Matrix b, Matrix start, Matrix c) {
        if (depth != b.rows() || rows != c.rows() || start.rows() < rows) {
            throw new IllegalArgumentException(
                    "cannot multiply " + rows + " x " + depth + " by " + describe(b) + " into " + describe(c));
        }
        checkWidths(b, c);
        checkWidths(start, c);
    }

    static void checkNarrowProduct(Matrix a, Matrix b, Matrix start, Matrix c) {
        if (a.columns() % Matrix.PADDING != 0 || a.rows() != c.rows() || b.rows() != c.columns()) throw mismatch(a, c);
        checkWidths(a, b);
        checkStart(start, c);
    }

    static void checkStart(Matrix start, Matrix out) {
        if (start.rows() < out.rows() || start.columns() != out.columns()) throw mismatch(start, out);
    }

    static void checkRowSums(Matrix rows, Matrix sums) {
        if (sums.rows() == 0) throw mismatch(rows, sums);
        checkWidths(rows, sums);
    }

    /** Kernels have no loop for a remainder, so a range of an array must hold whole vectors. */
    static void checkRange(int from, int to, int arrayLength) {
        Objects.checkFromToIndex(from, to, arrayLength);
        if ((to - from) % Matrix.PADDING != 0) {
            throw new IllegalArgumentException(
                    "the range from " + from + " to " + to + " must hold a multiple of " + Matrix.PADDING + " values");
        }
    }

    static void checkWidths(Matrix a, Matrix b) {
        if (a.columns() != b.columns()) throw mismatch(a, b);
    }

    static void checkSame(Matrix a, Matrix b) {
        if (a.rows() != b.rows() || a.columns() != b.columns()) throw mismatch(a, b);
    }

    private static IllegalArgumentException mismatch(Matrix a, Matrix b) {
        return new IllegalArgumentException("matrices of " + describe(a) + " and " + describe(b) + " do not fit");
    }

    private static String describe(Matrix matrix) {
        return matrix.rows() + " x " + matrix.columns();
    }
}
