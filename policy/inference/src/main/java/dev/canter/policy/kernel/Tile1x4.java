package dev.canter.policy.kernel;

import jdk.incubator.vector.FloatVector;

/** Blocks of 1 row by 4 vectors, for batches so small that a tile of 4 rows would mostly repeat itself. */
final class Tile1x4 extends ProductTile {
    Tile1x4() {
        super(4);
    }

    @Override
    void run(Operand a, Matrix b, Matrix start, Matrix c, int column, int from, int to) {
        float[] left = a.data;
        float[] right = b.data();
        int[] terms = a.columnOffsets;
        int rightStep = b.stride();
        for (int row = 0; row < c.rows(); row += 1) {
            float[] values = start.data();
            int at = start.index(row, column);
            var c0 = FloatVector.fromArray(SPECIES, values, at);
            var c1 = FloatVector.fromArray(SPECIES, values, at + LANES);
            var c2 = FloatVector.fromArray(SPECIES, values, at + 2 * LANES);
            var c3 = FloatVector.fromArray(SPECIES, values, at + 3 * LANES);

            int a0 = a.start(row);
            int rightAt = b.index(from, column);
            for (int k = from; k < to; k++, rightAt += rightStep) {
                int term = terms[k];
                var x = FloatVector.broadcast(SPECIES, left[a0 + term]);
                c0 = x.fma(FloatVector.fromArray(SPECIES, right, rightAt), c0);
                c1 = x.fma(FloatVector.fromArray(SPECIES, right, rightAt + LANES), c1);
                c2 = x.fma(FloatVector.fromArray(SPECIES, right, rightAt + 2 * LANES), c2);
                c3 = x.fma(FloatVector.fromArray(SPECIES, right, rightAt + 3 * LANES), c3);
            }

            values = c.data();
            at = c.index(row, column);
            c0.intoArray(values, at);
            c1.intoArray(values, at + LANES);
            c2.intoArray(values, at + 2 * LANES);
            c3.intoArray(values, at + 3 * LANES);
        }
    }
}
