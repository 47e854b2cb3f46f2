package dev.canter.policy;

import static org.assertj.core.api.Assertions.assertThat;

import dev.canter.policy.kernel.Kernels;
import dev.canter.policy.kernel.Matrix;
import java.util.List;
import java.util.function.DoubleSupplier;
import java.util.random.RandomGenerator;

/** What the numerical tests share. */
public final class Numerics {
    /** For a {@code MethodSource} of both kinds of kernel. */
    public static final String KERNELS = "dev.canter.policy.Numerics#kernels";

    private Numerics() {}

    public static List<Kernels> kernels() {
        return List.of(Kernels.best(), Kernels.scalar());
    }

    public static float[] gaussians(int count, RandomGenerator random) {
        float[] values = new float[count];
        for (int i = 0; i < count; i++) values[i] = (float) random.nextGaussian();
        return values;
    }

    public static Matrix matrix(int rows, int columns, float... flat) {
        Matrix matrix = Matrix.allocate(rows, columns);
        for (int i = 0; i < flat.length; i++) matrix.set(i / columns, i % columns, flat[i]);
        return matrix;
    }

    public static Matrix matrix(int rows, int columns, RandomGenerator random) {
        return matrix(rows, columns, gaussians(rows * columns, random));
    }

    /** The values without their padding. */
    public static float[] flat(Matrix matrix) {
        float[] flat = new float[matrix.rows() * matrix.columns()];
        for (int i = 0; i < flat.length; i++) flat[i] = matrix.get(i / matrix.columns(), i % matrix.columns());
        return flat;
    }

    /** The tolerance is absolute below 1 and relative above. */
    public static void assertClose(String what, float[] actual, float[] expected, double tolerance) {
        assertThat(actual).as(what).hasSameSizeAs(expected);
        for (int i = 0; i < actual.length; i++) {
            double limit = tolerance * Math.max(1, Math.abs(expected[i]));
            if (!(Math.abs(actual[i] - expected[i]) <= limit)) {
                throw new AssertionError(what + "[" + i + "] is " + actual[i] + ", not " + expected[i]);
            }
        }
    }

    /** The slope of a loss in each of {@code values}, by central differences; the loss reads the array. */
    public static float[] slopes(float[] values, float step, DoubleSupplier loss) {
        float[] slopes = new float[values.length];
        for (int i = 0; i < values.length; i++) {
            float value = values[i];
            values[i] = value + step;
            double above = loss.getAsDouble();
            values[i] = value - step;
            slopes[i] = (float) ((above - loss.getAsDouble()) / (2 * step));
            values[i] = value;
        }
        return slopes;
    }
}
