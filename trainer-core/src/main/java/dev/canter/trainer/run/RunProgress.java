package dev.canter.trainer.run;

import dev.canter.common.internal.Counts;
import dev.canter.trainer.config.RunConfig;
import java.math.BigInteger;

/** Counts a run's steps and updates against its budget, and tells when a numbered checkpoint is due. */
public final class RunProgress {
    private final RunConfig config;
    private long steps;
    private long updates;
    private long spentBeforeUpdate;
    private boolean endedEarly;

    public RunProgress(RunConfig config) {
        this.config = config;
    }

    /** Counts one update that took this many steps. */
    public void advance(long stepsTaken) {
        spentBeforeUpdate = spent();
        steps += stepsTaken;
        updates++;
    }

    /** Sets the counters, on a resume or on a rank that is told where the run stands. */
    public void moveTo(long stepsSoFar, long updatesSoFar) {
        steps = stepsSoFar;
        updates = updatesSoFar;
        spentBeforeUpdate = spent();
    }

    /** Ends the run because a stop rule holds. A run whose budget is spent anyway does not count as ended early. */
    public void endEarly() {
        endedEarly = !isBudgetSpent();
    }

    public boolean endedEarly() {
        return endedEarly;
    }

    public long steps() {
        return steps;
    }

    public long updates() {
        return updates;
    }

    /** The share of the budget that is spent, from 0 to 1. */
    public double fraction() {
        return Math.min(1, (double) spent() / (double) budget());
    }

    public boolean isBudgetSpent() {
        return spent() >= budget();
    }

    public boolean isOver() {
        return endedEarly || isBudgetSpent();
    }

    /** The length of the run, in words. */
    public String describeBudget() {
        return Counts.of(budget(), countsUpdates() ? "update" : "step");
    }

    /**
     * Whether the last update passed a multiple of {@code checkpoint_interval} or, without that setting, the end of one
     * of {@code num_checkpoints} equal parts of the budget.
     */
    public boolean reachedCheckpoint() {
        if (spentBeforeUpdate == spent()) return false;
        if (config.checkpointInterval() > 0) return updates % config.checkpointInterval() == 0;
        return !checkpointsUpTo(spent()).equals(checkpointsUpTo(spentBeforeUpdate));
    }

    /** The product can overflow a long. */
    private BigInteger checkpointsUpTo(long spent) {
        return BigInteger.valueOf(spent)
                .multiply(BigInteger.valueOf(config.numCheckpoints()))
                .divide(BigInteger.valueOf(budget()));
    }

    private boolean countsUpdates() {
        return config.numUpdates() > 0;
    }

    private long spent() {
        return countsUpdates() ? updates : steps;
    }

    private long budget() {
        return countsUpdates() ? config.numUpdates() : config.totalNumSteps();
    }
}
