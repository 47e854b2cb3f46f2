package dev.canter.trainer.run;

import dev.canter.common.internal.Counts;
import dev.canter.trainer.config.RunConfig;
import java.math.BigInteger;

/** How far a run has come, in steps or in updates, and when that calls for a checkpoint. */
public final class RunProgress {
    private final RunConfig config;
    private long steps;
    private long updates;
    private long doneBefore;

    public RunProgress(RunConfig config, long steps, long updates) {
        this.config = config;
        this.steps = steps;
        this.updates = updates;
        doneBefore = done();
    }

    /** Counts one update that took this many steps. */
    public void advance(long stepsTaken) {
        doneBefore = done();
        steps += stepsTaken;
        updates++;
    }

    /** On a rank that is told where the run stands. */
    public void moveTo(long stepsSoFar, long updatesSoFar) {
        steps = stepsSoFar;
        updates = updatesSoFar;
        doneBefore = done();
    }

    public long steps() {
        return steps;
    }

    public long updates() {
        return updates;
    }

    /** From 0 to 1. */
    public double fraction() {
        return Math.min(1, (double) done() / (double) budget());
    }

    public boolean isComplete() {
        return done() >= budget();
    }

    /** The length of the run, in words. */
    public String describeBudget() {
        return Counts.of(budget(), byUpdates() ? "update" : "step");
    }

    /** Whether the last update crossed one of the fixed marks at which a numbered checkpoint is written. */
    public boolean reachedCheckpoint() {
        if (doneBefore == done()) return false;
        if (config.checkpointInterval() > 0) return updates % config.checkpointInterval() == 0;
        return !marksUpTo(done()).equals(marksUpTo(doneBefore));
    }

    private BigInteger marksUpTo(long done) {
        return BigInteger.valueOf(done)
                .multiply(BigInteger.valueOf(config.numCheckpoints()))
                .divide(BigInteger.valueOf(budget()));
    }

    private boolean byUpdates() {
        return config.numUpdates() > 0;
    }

    private long done() {
        return byUpdates() ? updates : steps;
    }

    private long budget() {
        return byUpdates() ? config.numUpdates() : config.totalNumSteps();
    }
}
