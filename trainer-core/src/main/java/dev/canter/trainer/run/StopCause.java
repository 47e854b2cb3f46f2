package dev.canter.trainer.run;

import dev.canter.trainer.workers.OsSignal;
import java.util.OptionalInt;

/**
 * Why a run stops.
 *
 * @param signal the number of the signal, if it was one
 */
public record StopCause(String description, OptionalInt signal) {
    public StopCause(String description) {
        this(description, OptionalInt.empty());
    }

    /** Whether the job is out of time, and not cancelled. */
    public boolean asksForRequeue() {
        return signal.equals(OptionalInt.of(OsSignal.USER_1.number()));
    }

    public StopCause onRank(int rank) {
        return new StopCause(description + " on rank " + rank, signal);
    }
}
