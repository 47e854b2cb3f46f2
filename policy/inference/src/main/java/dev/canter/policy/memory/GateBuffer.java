package dev.canter.policy.memory;

import dev.canter.policy.kernel.Matrix;
import java.util.Arrays;

/**
 * The gates of a recurrent layer, or their gradients, for a whole batch: one row for each sample, with the gates side
 * by side. After {@link #select}, its views show the rows of one time step.
 */
final class GateBuffer {
    private final Matrix all;
    private final Matrix step;
    private final Matrix[] gates;
    private final Matrix firstTwo;

    GateBuffer(int rows, int count, int size) {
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

    void select(SequencePacking packing, int timeStep) {
        int first = packing.start(timeStep);
        int rows = packing.rows(timeStep);
        step.select(first, rows);
        firstTwo.select(first, rows);
        for (Matrix gate : gates) gate.select(first, rows);
    }

    /** All gates at the selected step. */
    Matrix step() {
        return step;
    }

    /** One gate at the selected step. */
    Matrix gate(int index) {
        return gates[index];
    }

    /** The first two gates at the selected step. In both GRU and LSTM they are sigmoids, activated in one call. */
    Matrix firstTwo() {
        return firstTwo;
    }
}
