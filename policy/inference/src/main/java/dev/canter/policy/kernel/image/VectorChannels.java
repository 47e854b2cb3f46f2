package dev.canter.policy.kernel.image;

import static dev.canter.policy.kernel.internal.Simd.LANES;
import static dev.canter.policy.kernel.internal.Simd.SPECIES;

import dev.canter.policy.kernel.Matrix;
import jdk.incubator.vector.FloatVector;

/**
 * The vector loops of {@link ImageKernels} that sum or scale each channel over the rows {@code first} to {@code end}.
 * They use no fused multiply-add, so that the scalar loops give the same bits.
 */
final class VectorChannels {
    private VectorChannels() {}

    static void addSums(Matrix values, int first, int end, float[] sums) {
        float[] data = values.data();
        int stride = values.stride();
        for (int c = 0; c < values.columns(); c += LANES) {
            var sum = FloatVector.zero(SPECIES);
            for (int row = first, at = values.index(first, c); row < end; row++, at += stride) {
                sum = sum.add(FloatVector.fromArray(SPECIES, data, at));
            }
            sum.add(FloatVector.fromArray(SPECIES, sums, c)).intoArray(sums, c);
        }
    }

    static void addProducts(Matrix a, float[] aCenters, Matrix b, float[] bCenters, int first, int end, float[] sums) {
        for (int c = 0; c < a.columns(); c += LANES) {
            var aCenter = FloatVector.fromArray(SPECIES, aCenters, c);
            var bCenter = FloatVector.fromArray(SPECIES, bCenters, c);
            var sum = FloatVector.zero(SPECIES);
            for (int row = first; row < end; row++) {
                var x = FloatVector.fromArray(SPECIES, a.data(), a.index(row, c))
                        .sub(aCenter);
                var y = FloatVector.fromArray(SPECIES, b.data(), b.index(row, c))
                        .sub(bCenter);
                sum = sum.add(x.mul(y));
            }
            sum.add(FloatVector.fromArray(SPECIES, sums, c)).intoArray(sums, c);
        }
    }

    static void scale(
            Matrix from, float[] scales, float[] shifts, int shiftAt, int shiftStep, int first, int end, Matrix to) {
        int columns = to.columns();
        for (int row = first; row < end; row++) {
            int source = from.index(row, 0);
            int shift = shiftAt + (row - first) * shiftStep;
            int target = to.index(row, 0);
            for (int c = 0; c < columns; c += LANES) {
                FloatVector.fromArray(SPECIES, from.data(), source + c)
                        .mul(FloatVector.fromArray(SPECIES, scales, c))
                        .add(FloatVector.fromArray(SPECIES, shifts, shift + c))
                        .intoArray(to.data(), target + c);
            }
        }
    }
}
