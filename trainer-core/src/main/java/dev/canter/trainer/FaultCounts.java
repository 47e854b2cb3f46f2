package dev.canter.trainer;

/** How many steps have been dropped and how many worker processes replaced, on one rank or on several. */
record FaultCounts(long droppedSteps, long workerRestarts) {
    static final FaultCounts NONE = new FaultCounts(0, 0);

    FaultCounts plus(FaultCounts other) {
        return new FaultCounts(droppedSteps + other.droppedSteps, workerRestarts + other.workerRestarts);
    }
}
