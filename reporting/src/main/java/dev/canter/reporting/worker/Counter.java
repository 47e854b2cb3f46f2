package dev.canter.reporting.worker;

import java.util.EnumSet;
import java.util.Locale;
import java.util.Set;

/** The live counters of a run. Times are in nanoseconds, and fractions are the bits of a double. */
enum Counter {
    // One for each Phase, in its order.
    ENVIRONMENTS,
    INFERENCE,
    LEARNING,
    PEERS,
    CHECKPOINTS,
    EVALUATION,

    GARBAGE_COLLECTION,
    ELAPSED,
    UPDATES,
    PROGRESS,
    STEPS,
    EPISODES,
    REWARD,
    RECENT_SPEED,
    /** The elapsed time at which the run should end, or 0 while that is unknown. */
    EXPECTED_END,
    PID,
    /** How many reports the worker has put in the files since it started. */
    REPORTS_WRITTEN,
    /** Rises for as long as the worker is not stuck. */
    HEARTBEAT;

    static final Set<Counter> TIME_SPLIT = EnumSet.range(ENVIRONMENTS, GARBAGE_COLLECTION);
    /** Those that the {@link RunningTotals} cannot restore. */
    static final Set<Counter> SAVED = EnumSet.range(ENVIRONMENTS, PROGRESS);

    final String key = name().toLowerCase(Locale.ROOT);
}
