package dev.canter.policy.layer;

import java.util.Arrays;
import java.util.random.RandomGenerator;
import org.apache.commons.math3.linear.Array2DRowRealMatrix;
import org.apache.commons.math3.linear.QRDecomposition;

/** Draws the first values of a parameter. */
@FunctionalInterface
public interface Initializer {
    /** Fills {@code values}, which are row-major and have {@code rows} as their first dimension. */
    void fill(float[] values, int rows, RandomGenerator random);

    static Initializer constant(float value) {
        return (values, _, _) -> Arrays.fill(values, value);
    }

    static Initializer standardNormal() {
        return (values, _, random) -> {
            for (int i = 0; i < values.length; i++) values[i] = (float) random.nextGaussian();
        };
    }

    /** Normal with a variance of 2 over the inputs of a row, which keeps a signal's scale through a ReLU. */
    static Initializer he() {
        return (values, rows, random) -> {
            double deviation = Math.sqrt(2.0 * rows / values.length);
            for (int i = 0; i < values.length; i++) values[i] = (float) (deviation * random.nextGaussian());
        };
    }

    /** Rows or columns, whichever are fewer, at right angles and of length {@code gain}. */
    static Initializer orthogonal(double gain) {
        return (values, rows, random) -> {
            int columns = values.length / rows;
            int thin = Math.min(rows, columns);
            double[][] tall = new double[Math.max(rows, columns)][thin];
            for (double[] row : tall) Arrays.setAll(row, _ -> random.nextGaussian());
            // Q = A / R, solved row by row: the library's own Q is square, and for a long matrix would not fit in
            // memory.
            double[][] r =
                    new QRDecomposition(new Array2DRowRealMatrix(tall)).getR().getData();
            for (int i = 0; i < tall.length; i++) {
                double[] row = tall[i];
                for (int j = 0; j < thin; j++) {
                    double q = row[j] / r[j][j];
                    for (int k = j + 1; k < thin; k++) row[k] -= q * r[j][k];
                    values[rows >= columns ? i * columns + j : j * columns + i] =
                            (float) (gain * q * Math.signum(r[j][j]));
                }
            }
        };
    }
}
