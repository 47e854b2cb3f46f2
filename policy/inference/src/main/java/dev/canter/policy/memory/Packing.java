package dev.canter.policy.memory;

/**
 * The order of a batch of sequences: the first steps of all, then the second steps, and so on. Sequences are longest
 * first, so those that go on are always the leading rows, and nothing is padded.
 */
public final class Packing {
    private final int[] starts;
    private int steps;

    public Packing(int maxSteps) {
        starts = new int[maxSteps + 1];
    }

    public Packing clear() {
        steps = 0;
        return this;
    }

    /** Adds a step, which this many sequences reach: no more than the one before. */
    public Packing addStep(int sequences) {
        starts[steps + 1] = starts[steps] + sequences;
        steps++;
        return this;
    }

    public int steps() {
        return steps;
    }

    /** The first row of a step. */
    public int start(int step) {
        return starts[step];
    }

    public int rows(int step) {
        return starts[step + 1] - starts[step];
    }

    public int totalRows() {
        return starts[steps];
    }
}
