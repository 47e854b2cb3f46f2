package dev.canter.policy.kernel;

import static dev.canter.policy.kernel.internal.Simd.LANES;
import static dev.canter.policy.kernel.internal.Simd.SPECIES;

import dev.canter.policy.config.Activation;
import jdk.incubator.vector.FloatVector;

/** The kernels on the Vector API. Lanes span the columns of a row, and run on into its padding. */
final class VectorKernels implements Kernels {
    static final Kernels INSTANCE = new VectorKernels();

    @Override
    public String description() {
        return "vector, " + SPECIES.vectorBitSize() + " bits with fused multiply-add";
    }

    @Override
    public void multiply(Operand a, Matrix b, Matrix start, Matrix c) {
        OperandChecks.checkProduct(a.rows, a.columns, b, start, c);
        VectorProducts.multiply(a, b, start, c);
    }

    @Override
    public void multiplyNarrow(Matrix a, Matrix b, Matrix start, Matrix c) {
        if (LANES < 8) {
            Kernels.scalar().multiplyNarrow(a, b, start, c);
            return;
        }
        OperandChecks.checkNarrowProduct(a, b, start, c);
        for (int column = 0; column < c.columns(); column++) VectorDots.multiply(a, b, column, start, c);
    }

    @Override
    public void addRows(Matrix rows, Matrix sums) {
        OperandChecks.checkRowSums(rows, sums);
        int column = 0;
        for (; column + 4 * LANES <= sums.columns(); column += 4 * LANES) addRowsFourVectorsWide(rows, sums, column);
        for (; column < sums.columns(); column += LANES) addRowsOneVectorWide(rows, sums, column);
    }

    /** Keeps four independent sums, because with one the processor would wait for each addition to finish. */
    private static void addRowsFourVectorsWide(Matrix rows, Matrix sums, int column) {
        int to = sums.index(0, column);
        var sum0 = FloatVector.fromArray(SPECIES, sums.data(), to);
        var sum1 = FloatVector.fromArray(SPECIES, sums.data(), to + LANES);
        var sum2 = FloatVector.fromArray(SPECIES, sums.data(), to + 2 * LANES);
        var sum3 = FloatVector.fromArray(SPECIES, sums.data(), to + 3 * LANES);
        float[] values = rows.data();
        for (int row = 0, at = rows.index(0, column); row < rows.rows(); row++, at += rows.stride()) {
            sum0 = sum0.add(FloatVector.fromArray(SPECIES, values, at));
            sum1 = sum1.add(FloatVector.fromArray(SPECIES, values, at + LANES));
            sum2 = sum2.add(FloatVector.fromArray(SPECIES, values, at + 2 * LANES));
            sum3 = sum3.add(FloatVector.fromArray(SPECIES, values, at + 3 * LANES));
        }
        sum0.intoArray(sums.data(), to);
        sum1.intoArray(sums.data(), to + LANES);
        sum2.intoArray(sums.data(), to + 2 * LANES);
        sum3.intoArray(sums.data(), to + 3 * LANES);
    }

    private static void addRowsOneVectorWide(Matrix rows, Matrix sums, int column) {
        var sum = FloatVector.fromArray(SPECIES, sums.data(), sums.index(0, column));
        for (int row = 0; row < rows.rows(); row++) {
            sum = sum.add(FloatVector.fromArray(SPECIES, rows.data(), rows.index(row, column)));
        }
        sum.intoArray(sums.data(), sums.index(0, column));
    }

    @Override
    public void addScaled(Matrix a, float scale, Matrix b, Matrix out) {
        OperandChecks.checkSame(a, out);
        OperandChecks.checkSame(b, out);
        var scales = FloatVector.broadcast(SPECIES, scale);
        for (int row = 0; row < out.rows(); row++) {
            for (int i = 0; i < out.columns(); i += LANES) {
                FloatVector.fromArray(SPECIES, b.data(), b.index(row, i))
                        .fma(scales, FloatVector.fromArray(SPECIES, a.data(), a.index(row, i)))
                        .intoArray(out.data(), out.index(row, i));
            }
        }
    }

    @Override
    public void multiplyValues(Matrix a, Matrix b, Matrix start, Matrix out) {
        OperandChecks.checkSame(a, out);
        OperandChecks.checkSame(b, out);
        OperandChecks.checkStart(start, out);
        for (int row = 0; row < out.rows(); row++) {
            for (int i = 0; i < out.columns(); i += LANES) {
                var left = FloatVector.fromArray(SPECIES, a.data(), a.index(row, i));
                var right = FloatVector.fromArray(SPECIES, b.data(), b.index(row, i));
                left.fma(right, FloatVector.fromArray(SPECIES, start.data(), start.index(row, i)))
                        .intoArray(out.data(), out.index(row, i));
            }
        }
    }

    @Override
    public void activate(Activation activation, Matrix values) {
        if (values.isStrip()) {
            int width = Matrix.padded(values.columns());
            for (int row = 0; row < values.rows(); row++) {
                VectorActivations.apply(activation, values.data(), values.index(row, 0), values.index(row, width));
            }
        } else {
            VectorActivations.apply(activation, values.data(), values.start(), values.end());
        }
    }

    @Override
    public void backpropagate(Activation activation, Matrix outputs, Matrix gradient) {
        OperandChecks.checkSame(outputs, gradient);
        float[] y = outputs.data();
        if (outputs.isStrip() || gradient.isStrip() || outputs.stride() != gradient.stride()) {
            int width = Matrix.padded(gradient.columns());
            for (int row = 0; row < gradient.rows(); row++) {
                VectorActivations.slope(
                        activation,
                        y,
                        outputs.index(row, 0),
                        gradient.data(),
                        gradient.index(row, 0),
                        gradient.index(row, width));
            }
        } else {
            VectorActivations.slope(activation, y, outputs.start(), gradient.data(), gradient.start(), gradient.end());
        }
    }

    @Override
    public void drain(float[] part, float[] total, int from, int to) {
        OperandChecks.checkRange(from, to, Math.min(part.length, total.length));
        var zero = FloatVector.zero(SPECIES);
        for (int i = from; i < to; i += LANES) {
            FloatVector.fromArray(SPECIES, total, i)
                    .add(FloatVector.fromArray(SPECIES, part, i))
                    .intoArray(total, i);
            zero.intoArray(part, i);
        }
    }

    @Override
    public double sumOfSquares(float[] values, int from, int to) {
        OperandChecks.checkRange(from, to, values.length);
        // There are 16 partial sums at every vector width, and they are added one by one. The order of reduceLanes is
        // unspecified, and changes when the method is compiled.
        double total = 0;
        for (int first = from; first < from + Matrix.PADDING; first += LANES) {
            var sums = FloatVector.zero(SPECIES);
            for (int i = first; i < to; i += Matrix.PADDING) {
                var x = FloatVector.fromArray(SPECIES, values, i);
                sums = x.fma(x, sums);
            }
            for (int lane = 0; lane < LANES; lane++) total += sums.lane(lane);
        }
        return total;
    }
}
