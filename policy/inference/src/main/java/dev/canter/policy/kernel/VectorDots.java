package dev.canter.policy.kernel;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorShuffle;
import jdk.incubator.vector.VectorSpecies;

/** Products with so few columns that a vector is better laid along the sum than across them. */
final class VectorDots {
    private static final VectorSpecies<Float> SPECIES = Lanes.SPECIES;
    private static final int LANES = Lanes.COUNT;

    // Halving folds: lane i meets lane i + 8, then i + 4, and so on, which is the same order at every width.
    private static final VectorShuffle<Float> BY_8 = partner(8);
    private static final VectorShuffle<Float> BY_4 = partner(4);
    private static final VectorShuffle<Float> BY_2 = partner(2);
    private static final VectorShuffle<Float> BY_1 = partner(1);

    private VectorDots() {}

    private static VectorShuffle<Float> partner(int distance) {
        return VectorShuffle.fromOp(SPECIES, lane -> (lane ^ distance) % LANES);
    }

    /**
     * Sets one column of {@code c} to {@code start} plus the products of the rows of {@code a} with a row of {@code b}.
     */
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
