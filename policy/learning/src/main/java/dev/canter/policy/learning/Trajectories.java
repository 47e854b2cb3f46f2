package dev.canter.policy.learning;

import dev.canter.common.ParallelFor;
import dev.canter.env.Outcome;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;

/**
 * The slots of a rollout in time order, row after row. Rows may differ in length. Each row ends with a <em>bootstrap
 * slot</em>, which is not learned from. It supplies the value of the observation after the last step.
 */
public final class Trajectories {
    private final int[] slots;
    private final int[] starts;
    private int rows;
    private int size;

    public Trajectories(int maxRows, int maxSlots) {
        slots = new int[maxSlots];
        starts = new int[maxRows + 1];
    }

    public void clear() {
        rows = 0;
        size = 0;
    }

    /** Adds the next step of the row being listed. */
    public void add(int slot) {
        slots[size++] = slot;
    }

    /** Ends that row with the slot that holds the observation after its last step, and its value. */
    public void endRow(int bootstrapSlot) {
        add(bootstrapSlot);
        starts[++rows] = size;
    }

    public int rows() {
        return rows;
    }

    /** The steps of all rows. */
    public int steps() {
        return size - rows;
    }

    /** The steps of a row, without its bootstrap slot. */
    public int steps(int row) {
        return starts[row + 1] - starts[row] - 1;
    }

    /** The slot of a step; step {@code steps(row)} is the bootstrap slot. */
    public int slot(int row, int step) {
        return slots[starts[row] + step];
    }

    /** Passes on the slot of each step that was not dropped, for the rows from {@code fromRow} up to {@code toRow}. */
    void forEachTrainable(Experience experience, int fromRow, int toRow, IntConsumer action) {
        for (int row = fromRow; row < toRow; row++) {
            for (int i = starts[row]; i < starts[row + 1] - 1; i++) {
                if (experience.outcome(slots[i]) != Outcome.DROPPED) action.accept(slots[i]);
            }
        }
    }

    /** The slots to learn from. This allocates, so it is only for work that is done once in a run. */
    IntStream trainable(Experience experience) {
        int[] all = new int[steps()];
        return Arrays.stream(all, 0, list(experience, 0, rows, all, 0));
    }

    /** Lists the slots to learn from, which are all steps that were not dropped, and returns their count. */
    public int listTrainable(Experience experience, int[] into, ParallelFor pool) {
        // Dropped steps are rare, so rows are listed in parallel at the positions that they have without any. If there
        // was one after all, the list is made again on this thread.
        var dropped = new AtomicBoolean();
        pool.runInParts(rows, ParallelFor.partsFor(size), (_, from, to) -> {
            int first = starts[from] - from;
            if (list(experience, from, to, into, first) != starts[to] - to) dropped.set(true);
        });
        return dropped.get() ? list(experience, 0, rows, into, 0) : steps();
    }

    private int list(Experience experience, int fromRow, int toRow, int[] into, int first) {
        int end = first;
        for (int row = fromRow; row < toRow; row++) {
            for (int i = starts[row]; i < starts[row + 1] - 1; i++) {
                if (experience.outcome(slots[i]) != Outcome.DROPPED) into[end++] = slots[i];
            }
        }
        return end;
    }
}
