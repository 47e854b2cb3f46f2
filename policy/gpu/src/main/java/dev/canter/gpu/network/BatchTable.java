package dev.canter.gpu.network;

import dev.canter.gpu.runtime.DeviceBuffer;
import dev.canter.gpu.runtime.Workspace;
import dev.canter.policy.compute.Minibatch;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;

/**
 * The table from which the kernels learn what a batch holds: a header, the slot of each row, and for a network with
 * memory the start and length of each sequence. So the launches of a pass stay the same from batch to batch.
 *
 * @param capacity the most rows of a batch
 * @param longestSequence the most steps of a sequence
 */
public record BatchTable(DeviceBuffer buffer, int capacity, int longestSequence) {
    // The header, as prelude.cl has it.
    private static final int SAMPLES = 0;
    private static final int SEQUENCES = 1;
    private static final int SCALE = 2;
    private static final int LOG_ROW = 3;
    private static final int SLOTS = 4;

    /** A table that never changes, in which row {@code i} is record {@code i} and a sequence of its own. */
    public static BatchTable ofSingleSteps(Workspace workspace, int capacity) {
        int[] words = new int[SLOTS + 3 * capacity];
        words[SEQUENCES] = capacity;
        for (int row = 0; row < capacity; row++) {
            words[SLOTS + row] = row;
            words[SLOTS + capacity + 2 * row] = row;
            words[SLOTS + capacity + 2 * row + 1] = 1;
        }
        return new BatchTable(workspace.constant(words), capacity, 1);
    }

    /** A table to which the result of {@link #write} is uploaded before each pass. */
    public static BatchTable declare(Workspace workspace, int capacity, int longestSequence) {
        return new BatchTable(workspace.buffer(SLOTS + 3L * capacity), capacity, longestSequence);
    }

    /** The most words that {@link #write} writes. */
    public long maxWords(boolean withSequences) {
        return SLOTS + (withSequences ? 3L : 1L) * capacity;
    }

    int sequencesAt() {
        return SLOTS + capacity;
    }

    /**
     * Writes the table of a minibatch, and returns the part of {@code to} that it fills. Rows beyond the minibatch are
     * padding. They repeat its first slot, so that their values are as finite as any.
     *
     * @param sequences room to sort the sequences in; empty for a network without memory
     */
    public MemorySegment write(MemorySegment to, Minibatch batch, int rows, float scale, int logRow, long[] sequences) {
        set(to, SAMPLES, batch.size());
        set(to, SCALE, Float.floatToRawIntBits(scale));
        set(to, LOG_ROW, logRow);
        int padding = batch.size() > 0 ? batch.slot(0) : 0;
        for (int row = 0; row < rows; row++) set(to, SLOTS + row, row < batch.size() ? batch.slot(row) : padding);
        if (sequences.length == 0) return to.asSlice(0, (SLOTS + (long) rows) * Integer.BYTES);

        int count = batch.sortSequences(sequences);
        int word = sequencesAt();
        for (int i = count - 1; i >= 0; i--) {
            set(to, word++, (int) sequences[i]);
            set(to, word++, (int) (sequences[i] >>> 32));
        }
        for (int row = batch.size(); row < rows; row++) {
            set(to, word++, row);
            set(to, word++, 1);
        }
        set(to, SEQUENCES, count + rows - batch.size());
        return to.asSlice(0, (long) word * Integer.BYTES);
    }

    private static void set(MemorySegment table, int word, int value) {
        table.setAtIndex(ValueLayout.JAVA_INT, word, value);
    }
}
