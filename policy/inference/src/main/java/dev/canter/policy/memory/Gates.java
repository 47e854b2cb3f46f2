package dev.canter.policy.memory;

import dev.canter.policy.kernel.Matrix;
import java.util.Arrays;

/** A value for every gate of a cell and every row of a batch, with views of the gates at one step. */
final class Gates {
    private final Matrix all;
    private final Matrix step;
    private final Matrix[] gates;
    private final Matrix firstTwo;

    Gates(int rows, int count, int size) {
        int width = Matrix.padded(size);
        all = Matrix.allocate(rows, count * width);
        step = all.view();
        gates = new Matrix[count];
        Arrays.setAll(gates, gate -> all.strip(gate * width, size));
        firstTwo = all.strip(0, 2 * width);
    }

    /** The first {@code rows} rows, whatever step is selected. */
    Matrix all(int rows) {
        return all.resize(rows);
    }

    void select(int first, int rows) {
        step.select(first, rows);
        firstTwo.select(first, rows);
        for (Matrix gate : gates) gate.select(first, rows);
    }

    Matrix step() {
        return step;
    }

    Matrix gate(int index) {
        return gates[index];
    }

    /** In both kinds of cell, the first two gates are sigmoids. */
    Matrix firstTwo() {
        return firstTwo;
    }
}
