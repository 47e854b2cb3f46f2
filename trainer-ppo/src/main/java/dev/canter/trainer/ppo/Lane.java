package dev.canter.trainer.ppo;

import dev.canter.trainer.support.CollectionTimes;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * One thread's share of a rollout. It has one {@link Cohort}, or with double buffering two, of which one simulates
 * while the other is in inference.
 */
final class Lane {
    private final Cohort[] cohorts;
    private final CollectionTimes times;
    private long lapStart;

    Lane(List<Cohort> cohorts, CollectionTimes times) {
        this.cohorts = cohorts.toArray(Cohort[]::new);
        this.times = times;
    }

    /**
     * Takes all rows of this lane through a rollout.
     *
     * @param failed set by a lane that throws, so that the others stop early
     */
    void collect(Preemption preemption, AtomicBoolean failed) {
        lapStart = System.nanoTime();
        for (Cohort cohort : cohorts) {
            cohort.beginRollout();
            cohort.act(0);
        }
        boolean last = false;
        for (int step = 0; !last && !failed.get(); step++) {
            last = preemption.isLastStep(step + 1);
            for (Cohort cohort : cohorts) advance(cohort, step, last);
            times.flushIfDue();
        }
        times.addInferenceTime(lap());
        times.flush();
    }

    /** Waits for a cohort's step, stores its results, and starts the next step or ends the rollout. */
    private void advance(Cohort cohort, int step, boolean last) {
        times.addInferenceTime(lap());
        cohort.awaitStep();
        times.addEnvironmentTime(lap());
        times.addSteps(cohort.rows());
        cohort.storeResults(step);
        if (last) {
            cohort.endRollout(step + 1);
        } else {
            cohort.act(step + 1);
        }
    }

    /** The nanoseconds since the last call. */
    private long lap() {
        long before = lapStart;
        lapStart = System.nanoTime();
        return lapStart - before;
    }
}
