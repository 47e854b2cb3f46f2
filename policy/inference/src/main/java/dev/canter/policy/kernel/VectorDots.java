package dev.canter.policy.kernel;

import static dev.canter.policy.kernel.internal.Simd.LANES;
import static dev.canter.policy.kernel.internal.Simd.SPECIES;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorShuffle;

/**
 * Implements {@link Kernels#multiplyNarrow}. With so few output columns, a vector across them would be mostly padding,
 * so each output is a dot product with the vector along the sum.
 */
final class VectorDots {
    // The 16 partial sums are added in halves: lane i to lane i + 8, then i + 4, and so on. With 8 lanes, the upper
    // half is a second vector. The order of additions is therefore the same at both widths.
    private static final VectorShuffle<Float> BY_8 = swapLanes(8);
    private static final VectorShuffle<Float> BY_4 = swapLanes(4);
    private static final VectorShuffle<Float> BY_2 = swapLanes(2);
    private static final VectorShuffle<Float> BY_1 = swapLanes(1);

    private VectorDots() {}

    private static VectorShuffle<Float> swapLanes(int distance) {
        return VectorShuffle.fromOp(SPECIES, lane -> (lane ^ distance) % LANES);
    }

    /** Computes one column of {@code c}, from the dot products of the rows of {@code a} with one row of {@code b}. */
    static void multiply(Matrix a, Matrix b, int column, Matrix start, Matrix c) {
        float[] left = a.data();
        float[] right = b.data();
        int rightAt = b.index(column, 0);
        int depth = a.columns();
        for (int row = 0; row < c.rows(); row++) {
            int leftAt = a.index(row, 0);
            var low = FloatVector.zero(SPECIES);
            var high = FloatVector.zero(SPECIES);
            for (int k = 0; k < depth; k += Matrix.PADDING) {
                low = FloatVector.fromArray(SPECIES, left, leftAt + k)
                        .fma(FloatVector.fromArray(SPECIES, right, rightAt + k), low);
                if (LANES == 8) {
                    high = FloatVector.fromArray(SPECIES, left, leftAt + k + LANES)
                            .fma(FloatVector.fromArray(SPECIES, right, rightAt + k + LANES), high);
                }
            }
            var sums = low.add(LANES == 8 ? high : low.rearrange(BY_8));
            sums = sums.add(sums.rearrange(BY_4));
            sums = sums.add(sums.rearrange(BY_2));
            sums = sums.add(sums.rearrange(BY_1));
            c.set(row, column, start.get(row, column) + sums.lane(0));
        }
    }
}
