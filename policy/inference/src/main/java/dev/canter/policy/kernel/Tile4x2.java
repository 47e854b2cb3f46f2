package dev.canter.policy.kernel;

import java.util.Objects;
import jdk.incubator.vector.FloatVector;

/** Blocks of 4 rows by 2 vectors, for the columns that a wider tile leaves. */
final class Tile4x2 extends ProductTile {
    Tile4x2() {
        super(2);
    }

    @Override
    void run(Operand a, Matrix b, Matrix start, Matrix c, int column, int from, int to) {
        int last = c.rows() - 1;
        float[] left = a.data;
        float[] right = b.data();
        int[] terms = a.columnOffsets;
        int rightStep = b.stride();
        for (int row = 0; row < c.rows(); row += 4) {
            int row1 = Math.min(row + 1, last);
            int row2 = Math.min(row + 2, last);
            int row3 = Math.min(row + 3, last);

            float[] values = start.data();
            int at = start.index(row, column);
            var c00 = FloatVector.fromArray(SPECIES, values, at);
            var c01 = FloatVector.fromArray(SPECIES, values, at + LANES);
            at = start.index(row1, column);
            var c10 = FloatVector.fromArray(SPECIES, values, at);
            var c11 = FloatVector.fromArray(SPECIES, values, at + LANES);
            at = start.index(row2, column);
            var c20 = FloatVector.fromArray(SPECIES, values, at);
            var c21 = FloatVector.fromArray(SPECIES, values, at + LANES);
            at = start.index(row3, column);
            var c30 = FloatVector.fromArray(SPECIES, values, at);
            var c31 = FloatVector.fromArray(SPECIES, values, at + LANES);

            int a0 = a.start(row);
            int a1 = a.start(row1);
            int a2 = a.start(row2);
            int a3 = a.start(row3);
            int rightAt = b.index(from, column);
            for (int k = from; k < to; k++, rightAt += rightStep) {
                int term = terms[k];
                Objects.checkIndex(rightAt, INDEX_LIMIT);
                var b0 = FloatVector.fromArray(SPECIES, right, rightAt);
                var b1 = FloatVector.fromArray(SPECIES, right, rightAt + LANES);
                var x = FloatVector.broadcast(SPECIES, left[a0 + term]);
                c00 = x.fma(b0, c00);
                c01 = x.fma(b1, c01);
                x = FloatVector.broadcast(SPECIES, left[a1 + term]);
                c10 = x.fma(b0, c10);
                c11 = x.fma(b1, c11);
                x = FloatVector.broadcast(SPECIES, left[a2 + term]);
                c20 = x.fma(b0, c20);
                c21 = x.fma(b1, c21);
                x = FloatVector.broadcast(SPECIES, left[a3 + term]);
                c30 = x.fma(b0, c30);
                c31 = x.fma(b1, c31);
            }

            values = c.data();
            at = c.index(row, column);
            c00.intoArray(values, at);
            c01.intoArray(values, at + LANES);
            at = c.index(row1, column);
            c10.intoArray(values, at);
            c11.intoArray(values, at + LANES);
            at = c.index(row2, column);
            c20.intoArray(values, at);
            c21.intoArray(values, at + LANES);
            at = c.index(row3, column);
            c30.intoArray(values, at);
            c31.intoArray(values, at + LANES);
        }
    }
}
