package dev.canter.policy.layer;

import java.util.Arrays;
import java.util.random.RandomGenerator;
import org.apache.commons.math3.linear.Array2DRowRealMatrix;
import org.apache.commons.math3.linear.QRDecomposition;

/** Draws the initial values of a parameter. */
@FunctionalInterface
public interface Initializer {
    /** Fills {@code values}, which are row-major and have {@code rows} as their first dimension. */
    void fill(float[] values, int rows, RandomGenerator random);

    static Initializer constant(float value) {
        return (values, rows, random) -> Arrays.fill(values, value);
    }

    static Initializer standardNormal() {
        return (values, rows, random) -> {
            for (int i = 0; i < values.length; i++) values[i] = (float) random.nextGaussian();
        };
    }

    /** He initialisation: normal, with a variance of 2 / inputs, which keeps the scale of a signal through a ReLU. */
    static Initializer he() {
        return (values, rows, random) -> {
            double deviation = Math.sqrt(2.0 * rows / values.length);
            for (int i = 0; i < values.length; i++) values[i] = (float) (deviation * random.nextGaussian());
        };
    }

    /** Makes the rows or the columns, whichever are fewer, orthogonal and of length {@code gain}. */
    static Initializer orthogonal(double gain) {
        return (values, rows, random) -> {
            int columns = values.length / rows;
            int thin = Math.min(rows, columns);
            double[][] tall = new double[Math.max(rows, columns)][thin];
            for (double[] row : tall) Arrays.setAll(row, column -> random.nextGaussian());
            // Solves Q R = A for Q, row by row. The library's own Q is square, which for a tall matrix would not fit in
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
