package dev.canter.policy.compute;

import java.util.Arrays;

/**
 * A view of one range of an epoch's shuffled slots. An updater moves it from range to range, so that no minibatch is
 * copied or allocated. Its samples are numbered from 0.
 */
public final class Minibatch {
    private final int[] slots;
    private final boolean[] continues;
    private int from;
    private int size;

    /**
     * Views arrays that the caller fills for each epoch.
     *
     * @param continues for each entry of {@code slots}, whether it is the step that follows the entry before it
     */
    public Minibatch(int[] slots, boolean[] continues) {
        this.slots = slots;
        this.continues = continues;
    }

    /** Moves the view to the entries from {@code from} up to, but not including, {@code to}. */
    public Minibatch select(int from, int to) {
        this.from = from;
        size = to - from;
        return this;
    }

    public int size() {
        return size;
    }

    public int slot(int sample) {
        return slots[from + sample];
    }

    /** Whether a sample is the step that follows the sample before it in one episode. */
    public boolean continuesSequence(int sample) {
        return sample > 0 && continues[from + sample];
    }

    /**
     * Lists the sequences, shortest first, and returns their count. An entry has the sequence's length in its high 32
     * bits and its first sample in the low.
     */
    public int sortSequences(long[] into) {
        int count = 0;
        for (int start = 0, end = 0; start < size; start = end) {
            do {
                end++;
            } while (end < size && continuesSequence(end));
            into[count++] = (long) (end - start) << 32 | start;
        }
        Arrays.sort(into, 0, count);
        return count;
    }
}
