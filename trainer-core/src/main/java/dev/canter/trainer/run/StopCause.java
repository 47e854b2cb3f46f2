package dev.canter.trainer.run;

import dev.canter.trainer.workers.OsSignal;
import java.util.OptionalInt;

/**
 * Why a run stops.
 *
 * @param signalNumber the number of the signal, or 0 if the cause is none
 */
public record StopCause(String description, int signalNumber) {
    /** Whether this is SIGUSR1, by which SLURM says that a job is out of time. */
    boolean asksForRequeue() {
        return signalNumber == OsSignal.USER_1.number();
    }

    public OptionalInt signal() {
        return signalNumber == 0 ? OptionalInt.empty() : OptionalInt.of(signalNumber);
    }

    public StopCause onRank(int rank) {
        return new StopCause(description + " on rank " + rank, signalNumber);
    }
}
