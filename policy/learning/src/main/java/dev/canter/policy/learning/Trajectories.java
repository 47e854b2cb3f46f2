package dev.canter.policy.learning;

import dev.canter.common.ParallelFor;
import dev.canter.env.Outcome;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;

/**
 * The slots of a rollout in time order, row after row. Rows may differ in length. Each row ends with a slot that is not
 * learned from and only supplies the value of what comes next.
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

    /** The slots to learn from, for work that is done once in a run. */
    IntStream trainable(Experience experience) {
        int[] all = new int[steps()];
        return Arrays.stream(all, 0, list(experience, 0, rows, all, 0));
    }

    /** Lists the slots to learn from, which are all steps that were not dropped, and returns their count. */
    public int listTrainable(Experience experience, int[] into, ParallelFor pool) {
        // Each row goes to the place that it has if no step was dropped, as is nearly always so.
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
