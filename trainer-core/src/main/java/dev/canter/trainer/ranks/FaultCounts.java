package dev.canter.trainer.ranks;

/** The steps that were dropped and the worker processes that were replaced so far. */
public record FaultCounts(long droppedSteps, long workerRestarts) {
    static final FaultCounts NONE = new FaultCounts(0, 0);

    FaultCounts plus(FaultCounts other) {
        return new FaultCounts(droppedSteps + other.droppedSteps, workerRestarts + other.workerRestarts);
    }
}
