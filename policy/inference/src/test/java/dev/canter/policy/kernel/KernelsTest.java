package dev.canter.policy.kernel;

import static dev.canter.policy.Numerics.assertClose;
import static dev.canter.policy.Numerics.flat;
import static dev.canter.policy.Numerics.gaussians;
import static dev.canter.policy.Numerics.kernels;
import static dev.canter.policy.Numerics.matrix;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.canter.policy.Numerics;
import dev.canter.policy.config.Activation;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

class KernelsTest {
    @Property(tries = 40, seed = "1")
    void productsMatchDoubleArithmetic(
            @ForAll @IntRange(max = 14) int rows,
            @ForAll @IntRange(max = 300) int depth,
            @ForAll @IntRange(min = 1, max = 130) int columns) {
        var random = new Random(rows + depth);
        Matrix a = matrix(rows, depth, random);
        Matrix b = matrix(depth, columns, random);
        Matrix start = matrix(rows, columns, random);
        Matrix transposed = Matrix.allocate(depth, rows);
        a.transposeInto(transposed);
        float[] expected = flat(start);
        for (int i = 0; i < expected.length; i++) {
            double sum = expected[i];
            for (int k = 0; k < depth; k++) sum += (double) a.get(i / columns, k) * b.get(k, i % columns);
            expected[i] = (float) sum;
        }
        for (Kernels kernels : kernels()) {
            Matrix product = matrix(rows, columns, random);
            kernels.multiply(a, b, start, product);
            assertClose("product", flat(product), expected, 1e-4);
            Matrix sum = matrix(rows, columns, flat(start));
            kernels.addTransposedProduct(transposed, b, sum);
            assertThat(flat(sum)).isEqualTo(flat(product));
        }
    }

    @Property(tries = 20, seed = "6")
    void narrowProductsMatchTheOthersAndIgnoreTheRestOfTheBatch(
            @ForAll @IntRange(min = 1, max = 9) int rows,
            @ForAll @IntRange(min = 1, max = 9) int vectors,
            @ForAll @IntRange(min = 1, max = 4) int columns) {
        var random = new Random(rows + vectors);
        Matrix inputs = matrix(rows, vectors * Matrix.PADDING, random);
        Matrix weights = matrix(inputs.columns(), columns, random);
        Matrix bias = matrix(1, columns, random).repeated();
        Matrix transposed = Matrix.allocate(columns, inputs.columns());
        weights.transposeInto(transposed);

        for (Kernels kernels : kernels()) {
            Matrix usual = Matrix.allocate(rows, columns);
            Matrix narrow = Matrix.allocate(rows, columns);
            Matrix alone = Matrix.allocate(1, columns);
            kernels.multiply(inputs, weights, bias, usual);
            kernels.multiplyNarrow(inputs, transposed, bias, narrow);
            kernels.multiplyNarrow(rowOf(inputs, rows - 1), transposed, bias, alone);

            assertClose("product", flat(narrow), flat(usual), 1e-4);
            assertThat(flat(alone)).isEqualTo(flat(rowOf(narrow, rows - 1)));
        }
    }

    @Property(tries = 20, seed = "2")
    void aRowHasTheSameBitsInAnyBatch(
            @ForAll @IntRange(min = 1, max = 14) int rows, @ForAll @IntRange(min = 1, max = 130) int columns) {
        var random = new Random(rows);
        Matrix inputs = matrix(rows, 101, random);
        Matrix weights = matrix(101, columns, random);
        Matrix bias = matrix(1, columns, random).repeated();
        for (Kernels kernels : kernels()) {
            Matrix together = Matrix.allocate(rows, columns);
            kernels.multiply(inputs, weights, bias, together);
            for (int row = 0; row < rows; row++) {
                Matrix alone = Matrix.allocate(1, columns);
                kernels.multiply(rowOf(inputs, row), weights, bias, alone);
                assertThat(flat(alone)).isEqualTo(flat(rowOf(together, row)));
            }
        }
    }

    @Property(tries = 30, seed = "3")
    void sumsAddUpInOrder(@ForAll @IntRange(max = 9) int rows, @ForAll @IntRange(min = 1, max = 130) int columns) {
        var random = new Random(columns);
        Matrix values = matrix(rows, columns, random);
        float[] first = gaussians(columns, random);
        float[] totals = first.clone();
        float[] doubled = flat(values);
        for (int i = 0; i < doubled.length; i++) {
            totals[i % columns] += doubled[i];
            doubled[i] *= 2;
        }
        for (Kernels kernels : kernels()) {
            Matrix sums = matrix(1, columns, first);
            kernels.addRows(values, sums);
            assertThat(flat(sums)).isEqualTo(totals);
            Matrix copy = matrix(rows, columns, flat(values));
            kernels.add(values, copy);
            assertThat(flat(copy)).isEqualTo(doubled);
        }
    }

    @Property(tries = 20, seed = "4")
    void rangesAreMeasuredAndDrainedWithoutTheirNeighbours(@ForAll @IntRange(max = 40) int vectors) {
        int from = Matrix.PADDING;
        int to = from + vectors * Matrix.PADDING;
        float[] values = gaussians(to + Matrix.PADDING, new Random(vectors));
        double squares = IntStream.range(from, to)
                .mapToDouble(i -> (double) values[i] * values[i])
                .sum();
        for (Kernels kernels : kernels()) {
            assertThat(kernels.sumOfSquares(values, from, to)).isCloseTo(squares, withinPercentage(1e-4));
            float[] part = values.clone();
            float[] total = values.clone();
            kernels.drain(part, total, from, to);
            for (int i = 0; i < values.length; i++) {
                boolean inside = i >= from && i < to;
                assertThat(part[i]).isEqualTo(inside ? 0 : values[i]);
                assertThat(total[i]).isEqualTo(inside ? 2 * values[i] : values[i]);
            }
        }
    }

    @ParameterizedTest
    @EnumSource
    void activationsAndTheirSlopesMatchDoubleArithmetic(Activation activation) {
        float[] inputs = new float[37 * 131];
        for (int i = 0; i < inputs.length; i++) inputs[i] = (i - 2400) / 97f + 0.003f;
        float[] outputs = new float[inputs.length];
        float[] slopes = new float[inputs.length];
        float[] twos = new float[inputs.length];
        for (int i = 0; i < inputs.length; i++) {
            outputs[i] = (float) exact(activation, inputs[i]);
            slopes[i] = (float) ((exact(activation, inputs[i] + 1e-6) - exact(activation, inputs[i] - 1e-6)) / 1e-6);
            twos[i] = 2;
        }
        for (Kernels kernels : kernels()) {
            Matrix values = matrix(37, 131, inputs);
            kernels.activate(activation, values);
            assertClose("output", flat(values), outputs, 5e-7);
            Matrix gradient = matrix(37, 131, twos);
            kernels.backpropagate(activation, values, gradient);
            assertClose("gradient", flat(gradient), slopes, 2e-6);
        }
    }

    @ParameterizedTest
    @EnumSource
    void activationsPassNanOnAndSurviveExtremes(Activation activation) {
        for (Kernels kernels : kernels()) {
            Matrix values = matrix(1, 3, Float.NaN, 1e38f, -1e38f);
            kernels.activate(activation, values);
            assertThat(values.get(0, 0)).isNaN();
            float[] limits = {(float) exact(activation, 1e38f), (float) exact(activation, -1e38f)};
            assertClose("limit", Arrays.copyOfRange(flat(values), 1, 3), limits, 5e-7);
        }
    }

    @ParameterizedTest
    @MethodSource(Numerics.KERNELS)
    void operandsThatDoNotFitAreRefused(Kernels kernels) {
        Matrix wide = Matrix.allocate(2, 3);
        assertThatThrownBy(() -> kernels.multiply(wide, wide, wide, wide)).hasMessageContaining("2 x 3 by 2 x 3");
        assertThatThrownBy(() -> kernels.add(wide, Matrix.allocate(3, 3))).hasMessageContaining("do not fit");
    }

    @ParameterizedTest
    @MethodSource(Numerics.KERNELS)
    void aRangeMustLieInsideItsArraysAndHoldWholeVectors(Kernels kernels) {
        // The message is that of the kernel's own check, which does not depend on the Vector API's.
        assertThatThrownBy(() -> kernels.sumOfSquares(new float[16], 0, 256)).hasMessageContaining("[0, 256)");
        assertThatThrownBy(() -> kernels.sumOfSquares(new float[16], -16, 16)).hasMessageContaining("[-16, 16)");
        assertThatThrownBy(() -> kernels.drain(new float[32], new float[16], 0, 32))
                .hasMessageContaining("[0, 32)");
        assertThatThrownBy(() -> kernels.drain(new float[16], new float[32], 0, 32))
                .hasMessageContaining("[0, 32)");
        assertThatThrownBy(() -> kernels.sumOfSquares(new float[17], 0, 17)).hasMessageContaining("multiple of 16");
        assertThatThrownBy(() -> kernels.addRows(Matrix.allocate(2, 3), Matrix.allocate(0, 3)))
                .hasMessageContaining("do not fit");
    }

    private static Matrix rowOf(Matrix matrix, int row) {
        return Matrix.over(matrix.data(), matrix.index(row, 0), 1, matrix.columns());
    }

    private static double exact(Activation activation, double x) {
        return switch (activation) {
            case NONE -> x;
            case TANH -> Math.tanh(x);
            case RELU -> Math.max(0, x);
            case ELU -> x > 0 ? x : Math.expm1(x);
            case SIGMOID -> 1 / (1 + Math.exp(-x));
        };
    }
}
