package dev.canter.policy.kernel;

/** Checks operands once for each call, as the launcher turns off the bounds checks of vector loads. */
final class Shapes {
    private Shapes() {}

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
