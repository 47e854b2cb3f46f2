package dev.canter.policy.learning;

import java.util.function.IntUnaryOperator;

/** Storage in which each row has the same room for steps. Threads may fill different rows at once. */
public interface RolloutStorage extends Storage {
    /** The slot of a row's step. The slot after the last step takes the observation that followed it. */
    int slot(int row, int step);

    /** A slot of the row that belongs to no step, in which to value the last observation of a truncated episode. */
    int spareSlot(int row);

    /** Says how many steps each row has taken, which may be fewer than planned. */
    void endRollout(IntUnaryOperator stepsOfRow);

    /** Says that every row has taken this many steps. */
    default void endRollout(int steps) {
        endRollout(_ -> steps);
    }
}
