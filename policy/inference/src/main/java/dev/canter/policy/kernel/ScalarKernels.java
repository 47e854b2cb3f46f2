package dev.canter.policy.kernel;

import static dev.canter.policy.kernel.ActivationConstants.P1;
import static dev.canter.policy.kernel.ActivationConstants.P2;
import static dev.canter.policy.kernel.ActivationConstants.P3;
import static dev.canter.policy.kernel.ActivationConstants.P4;
import static dev.canter.policy.kernel.ActivationConstants.Q1;
import static dev.canter.policy.kernel.ActivationConstants.Q2;
import static dev.canter.policy.kernel.ActivationConstants.Q3;
import static dev.canter.policy.kernel.ActivationConstants.Q4;
import static dev.canter.policy.kernel.ActivationConstants.TANH_LIMIT;

import dev.canter.policy.config.Activation;
import dev.canter.policy.kernel.internal.KernelChoice;
import java.util.Arrays;

/**
 * The kernels in plain Java. They do not use fused multiply-add, which some processors must emulate slowly, so their
 * last bits differ from those of the vector kernels.
 *
 * @param reason why the vector kernels are not used
 */
record ScalarKernels(String reason) implements Kernels {
    static final Kernels REQUESTED = new ScalarKernels("asked for");
    static final Kernels FALLBACK = new ScalarKernels(KernelChoice.REASON_FOR_SCALAR.orElse(""));

    @Override
    public String description() {
        return "scalar, which are several times slower (" + reason + ")";
    }

    @Override
    public void multiply(Operand a, Matrix b, Matrix start, Matrix c) {
        OperandChecks.checkProduct(a.rows, a.columns, b, start, c);
        c.copyColumns(0, start, 0, c.columns());
        for (int row = 0; row < c.rows(); row++) {
            for (int k = 0; k < b.rows(); k++) addScaledRow(a.get(row, k), b, k, c, row);
        }
    }

    @Override
    public void multiplyNarrow(Matrix a, Matrix b, Matrix start, Matrix c) {
        OperandChecks.checkNarrowProduct(a, b, start, c);
        for (int row = 0; row < c.rows(); row++) {
            for (int column = 0; column < c.columns(); column++) {
                float sum = start.get(row, column);
                for (int k = 0; k < a.columns(); k++) sum += a.get(row, k) * b.get(column, k);
                c.set(row, column, sum);
            }
        }
    }

    @Override
    public void addRows(Matrix rows, Matrix sums) {
        OperandChecks.checkRowSums(rows, sums);
        for (int row = 0; row < rows.rows(); row++) addScaledRow(1, rows, row, sums, 0);
    }

    @Override
    public void addScaled(Matrix a, float scale, Matrix b, Matrix out) {
        OperandChecks.checkSame(a, out);
        OperandChecks.checkSame(b, out);
        for (int row = 0; row < out.rows(); row++) {
            for (int i = 0; i < out.columns(); i++) out.set(row, i, a.get(row, i) + scale * b.get(row, i));
        }
    }

    @Override
    public void multiplyValues(Matrix a, Matrix b, Matrix start, Matrix out) {
        OperandChecks.checkSame(a, out);
        OperandChecks.checkSame(b, out);
        OperandChecks.checkStart(start, out);
        for (int row = 0; row < out.rows(); row++) {
            for (int i = 0; i < out.columns(); i++) out.set(row, i, start.get(row, i) + a.get(row, i) * b.get(row, i));
        }
    }

    private static void addScaledRow(float scale, Matrix from, int fromRow, Matrix to, int toRow) {
        float[] source = from.data();
        float[] target = to.data();
        int sourceAt = from.index(fromRow, 0);
        int targetAt = to.index(toRow, 0);
        for (int i = 0, count = to.columns(); i < count; i++) target[targetAt + i] += scale * source[sourceAt + i];
    }

    @Override
    public void activate(Activation activation, Matrix values) {
        if (activation == Activation.NONE) return;
        for (int row = 0; row < values.rows(); row++) {
            for (int i = 0; i < values.columns(); i++) values.set(row, i, apply(activation, values.get(row, i)));
        }
    }

    private static float apply(Activation activation, float x) {
        return switch (activation) {
            case NONE -> x;
            case TANH -> tanh(x);
            case SIGMOID -> 0.5f * tanh(0.5f * x) + 0.5f;
            case RELU -> x < 0 ? 0 : x;
            case ELU -> x > 0 ? x : (float) (FastMath.exp(x) - 1);
        };
    }

    private static float tanh(float input) {
        float x = input > TANH_LIMIT ? TANH_LIMIT : input < -TANH_LIMIT ? -TANH_LIMIT : input;
        float square = x * x;
        float p = (((square * P4 + P3) * square + P2) * square + P1) * square + 1;
        float q = (((square * Q4 + Q3) * square + Q2) * square + Q1) * square + 1;
        return x * p / q;
    }

    @Override
    public void backpropagate(Activation activation, Matrix outputs, Matrix gradient) {
        OperandChecks.checkSame(outputs, gradient);
        for (int row = 0; row < gradient.rows(); row++) {
            for (int i = 0; i < gradient.columns(); i++) {
                gradient.set(row, i, gradient.get(row, i) * slope(activation, outputs.get(row, i)));
            }
        }
    }

    /** The derivative of an activation, as a function of its output {@code y}. */
    private static float slope(Activation activation, float y) {
        return switch (activation) {
            case NONE -> 1;
            case TANH -> 1 - y * y;
            case SIGMOID -> y * (1 - y);
            case RELU -> y > 0 ? 1 : 0;
            case ELU -> y > 0 ? 1 : y + 1;
        };
    }

    @Override
    public void drain(float[] part, float[] total, int from, int to) {
        OperandChecks.checkRange(from, to, Math.min(part.length, total.length));
        for (int i = from; i < to; i++) total[i] += part[i];
        Arrays.fill(part, from, to, 0);
    }

    @Override
    public double sumOfSquares(float[] values, int from, int to) {
        OperandChecks.checkRange(from, to, values.length);
        double total = 0;
        for (int i = from; i < to; i++) total += values[i] * values[i];
        return total;
    }
}
