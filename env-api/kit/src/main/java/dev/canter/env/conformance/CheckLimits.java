package dev.canter.env.conformance;

import dev.canter.common.validation.Problems;
import dev.canter.env.space.EnvSpec;
import java.time.Duration;

/**
 * How many steps and how much time and memory the checks may use.
 *
 * @param steps the most steps of a long run, which is the kind that checks record and compare
 * @param time for all checks together
 * @param callTimeout how long one call to the environment may take before it counts as hung
 */
record CheckLimits(int steps, Duration time, Duration callTimeout) {
    /** Enough for three short episodes. */
    static final int MIN_STEPS = 12;

    static final CheckLimits DEFAULT = new CheckLimits(300, Duration.ofMinutes(5), Duration.ofMinutes(1));

    /** A long run gets 1/400 of the time. All checks cost about fifty long runs, which leaves a wide margin. */
    private static final int RUNS = 400;

    /** A run that waits for an episode to end may use this many times the steps, time and memory of a long run. */
    private static final int ENDING_FACTOR = 10;

    private static final long MAX_BYTES_PER_ROW = 4L << 20;

    CheckLimits {
        new Problems()
                .atLeast("the steps of a check", steps, MIN_STEPS)
                .require(isPositive(time), "the time budget of a check", time.toMillis() + " ms", "above 0")
                .require(isPositive(callTimeout), "the patience of a check", callTimeout.toMillis() + " ms", "above 0")
                .throwIfAny();
    }

    private static boolean isPositive(Duration duration) {
        return duration.compareTo(Duration.ZERO) > 0;
    }

    /** Whether a long run may continue. Its observations are kept for comparison, so their size counts too. */
    boolean allowsAnotherStep(int taken, long nanos, EnvSpec spec) {
        if (taken < MIN_STEPS) return true;
        return taken < steps
                && Duration.ofNanos(nanos).compareTo(time.dividedBy(RUNS)) < 0
                && taken * spec.observations().bytesPerRow() < MAX_BYTES_PER_ROW;
    }

    /** Whether a run that waits for its episodes to end may continue. It keeps no observations. */
    boolean allowsWaitingForEnding(int taken, long nanos, int timeLimit) {
        if (taken < MIN_STEPS) return true;
        return taken < Math.max(timeLimit, (long) ENDING_FACTOR * steps)
                && Duration.ofNanos(nanos).compareTo(time.dividedBy(RUNS / ENDING_FACTOR)) < 0;
    }

    /** Whether the observations of a run that continues to an ending can be kept for comparison. */
    static boolean fitsInMemory(int steps, EnvSpec spec) {
        return steps * spec.observations().bytesPerRow() < ENDING_FACTOR * MAX_BYTES_PER_ROW;
    }
}
