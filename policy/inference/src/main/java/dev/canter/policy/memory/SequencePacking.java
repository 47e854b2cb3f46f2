package dev.canter.policy.memory;

/**
 * The order of the rows in a batch of sequences, as in PyTorch's {@code PackedSequence}: the first steps of all
 * sequences, then their second steps, and so on. Sequences are sorted longest first, so those that reach a step are
 * always the first ones of the step before, and nothing is padded.
 */
public final class SequencePacking {
    private final int[] starts;
    private int steps;

    public SequencePacking(int maxSteps) {
        starts = new int[maxSteps + 1];
    }

    public SequencePacking clear() {
        steps = 0;
        return this;
    }

    /** Appends a time step that this many sequences reach, which must be no more than reach the previous step. */
    public SequencePacking addStep(int sequences) {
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

    /** The number of sequences that reach a step. */
    public int rows(int step) {
        return starts[step + 1] - starts[step];
    }

    public int totalRows() {
        return starts[steps];
    }
}
