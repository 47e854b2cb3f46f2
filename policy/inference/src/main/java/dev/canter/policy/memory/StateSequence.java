package dev.canter.policy.memory;

import dev.canter.policy.kernel.Matrix;

/** A hidden or cell state through time. For each row of a batch it holds the state before and after that row's step. */
final class StateSequence {
    private final Matrix incoming;
    private final Matrix outgoing;
    private final Matrix previousAfter;

    /** The state before the selected step, for each sequence that has that step. */
    final Matrix before;

    /** The state after the selected step. */
    final Matrix after;

    StateSequence(int rows, int size) {
        incoming = Matrix.allocate(rows, size);
        outgoing = Matrix.allocate(rows, size);
        previousAfter = outgoing.view();
        before = incoming.view();
        after = outgoing.view();
    }

    Matrix incoming(int rows) {
        return incoming.resize(rows);
    }

    Matrix outgoing(int rows) {
        return outgoing.resize(rows);
    }

    void select(SequencePacking packing, int step) {
        before.select(packing.start(step), packing.rows(step));
        after.select(packing.start(step), packing.rows(step));
    }

    /** Selects a step, and copies the state after the previous step to {@link #before}. */
    void advance(SequencePacking packing, int step) {
        select(packing, step);
        if (step > 0) {
            before.copyColumns(
                    0, previousAfter.select(packing.start(step - 1), packing.rows(step)), 0, before.columns());
        }
    }

    /** Sets the state before the first step of the sequence that starts in this row. */
    void setInitial(int row, float[] states, int offset) {
        System.arraycopy(states, offset, incoming.data(), incoming.index(row, 0), incoming.columns());
    }

    void copyOutgoing(int row, float[] states, int offset) {
        System.arraycopy(outgoing.data(), outgoing.index(row, 0), states, offset, outgoing.columns());
    }
}
