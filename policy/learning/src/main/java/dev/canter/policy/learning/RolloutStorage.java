package dev.canter.policy.learning;

import java.util.function.IntUnaryOperator;

/** A storage with the same number of slots for each row (environment). Threads may fill different rows at once. */
public interface RolloutStorage extends Storage {
    /** The slot of a row's step. The slot after the last step takes the observation that followed it. */
    int slot(int row, int step);

    /** An extra slot of the row, used to compute the value of a truncated episode's last observation. */
    int spareSlot(int row);

    /** Ends the rollout with the number of steps that each row has taken, which may be fewer than planned. */
    void endRollout(IntUnaryOperator stepsOfRow);

    /** Ends a rollout in which every row has taken this many steps. */
    default void endRollout(int steps) {
        endRollout(_ -> steps);
    }
}
