package dev.canter.policy.memory;

import dev.canter.policy.kernel.Matrix;

/** A state vector through time: for every row of a batch, what came into its step and what went out. */
final class Track {
    private final Matrix incoming;
    private final Matrix outgoing;
    private final Matrix source;

    /** The rows of the selected step. */
    final Matrix before;

    final Matrix after;

    Track(int rows, int size) {
        incoming = Matrix.allocate(rows, size);
        outgoing = Matrix.allocate(rows, size);
        source = outgoing.view();
        before = incoming.view();
        after = outgoing.view();
    }

    Matrix incoming(int rows) {
        return incoming.resize(rows);
    }

    Matrix outgoing(int rows) {
        return outgoing.resize(rows);
    }

    void select(Packing packing, int step) {
        before.select(packing.start(step), packing.rows(step));
        after.select(packing.start(step), packing.rows(step));
    }

    /** Selects a step, and brings in what the one before it put out. */
    void advance(Packing packing, int step) {
        select(packing, step);
        if (step > 0) {
            before.copyColumns(0, source.select(packing.start(step - 1), packing.rows(step)), 0, before.columns());
        }
    }

    /** Sets what comes into the first step of a sequence. */
    void start(int row, float[] states, int offset) {
        System.arraycopy(states, offset, incoming.data(), incoming.index(row, 0), incoming.columns());
    }

    void store(int row, float[] states, int offset) {
        System.arraycopy(outgoing.data(), outgoing.index(row, 0), states, offset, outgoing.columns());
    }
}
