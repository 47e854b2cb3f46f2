package dev.canter.trainer.spi;

import dev.canter.policy.Collective;

/** The ranks of a run, as a trainer sees them. A run of one process has one. */
public interface Peers extends Collective {
    /**
     * Starts a race to the end of the rollout, by which DD-PPO preempts slow ranks. It is decided once {@code quorum}
     * ranks have finished. Every rank calls this once an update.
     */
    void beginRace(int quorum);

    /** Says that this rank has collected its whole rollout. */
    void finishRace();

    /** Whether enough ranks have finished. Any thread may ask, at every step. */
    boolean raceIsDecided();

    /** The time that this rank has spent in sums so far, most of it waiting for the others. */
    long waitedNanos();
}
