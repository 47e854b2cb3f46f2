package dev.canter.reporting.worker;

import java.util.EnumSet;
import java.util.Locale;
import java.util.Set;

/** The counters in a {@link StatusFile}. Times are in nanoseconds, and a double is stored as its bits. */
enum StatusCounter {
    // The time in each Phase, with the same ordinals.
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
    /** How many reports the worker has written since this process started it. */
    REPORTS_WRITTEN,
    /** The worker keeps increasing this, so that the reporter can tell a slow worker from a stuck one. */
    HEARTBEAT;

    static final Set<StatusCounter> TIME_SPLIT = EnumSet.range(ENVIRONMENTS, GARBAGE_COLLECTION);
    /** The counters that a checkpoint holds. The others follow from the {@link RunningTotals}, or start afresh. */
    static final Set<StatusCounter> SAVED = EnumSet.range(ENVIRONMENTS, PROGRESS);

    final String key = name().toLowerCase(Locale.ROOT);
}
