package dev.canter.env.conformance;

import dev.canter.common.internal.Problems;
import dev.canter.env.space.EnvSpec;
import java.time.Duration;

/** How much the kit may spend. */
record CheckLimits(int steps, Duration time, Duration patience) {
    /** Room for three short episodes. */
    static final int FEWEST_STEPS = 12;

    static final CheckLimits DEFAULT = new CheckLimits(300, Duration.ofMinutes(5), Duration.ofMinutes(1));

    /** A whole check costs about as much as fifty long runs, and the rest is kept in hand. */
    private static final int RUNS = 400;

    /** The wait for an episode to end may take so many times the steps and the time of a long run. */
    private static final int WAIT_FOR_ENDING = 10;

    private static final long BYTES_FOR_ONE_ROW = 4L << 20;

    CheckLimits {
        new Problems()
                .atLeast("the steps of a check", steps, FEWEST_STEPS)
                .require(time.isPositive(), "the time budget of a check", time.toMillis() + " ms", "above 0")
                .require(patience.isPositive(), "the patience of a check", patience.toMillis() + " ms", "above 0")
                .throwIfAny();
    }

    /** Whether a long run may go on. Its observations are kept for comparison, so their size counts too. */
    boolean allowsAnotherStep(int taken, Duration spent, EnvSpec spec) {
        if (taken < FEWEST_STEPS) return true;
        return taken < steps
                && spent.compareTo(time.dividedBy(RUNS)) < 0
                && taken * spec.observations().bytesPerRow() < BYTES_FOR_ONE_ROW;
    }

    /** Whether a run that keeps nothing may go on until its episodes end. */
    boolean allowsWaitingForEnding(int taken, Duration spent, int timeLimit) {
        if (taken < FEWEST_STEPS) return true;
        return taken < Math.max(timeLimit, (long) WAIT_FOR_ENDING * steps)
                && spent.compareTo(time.dividedBy(RUNS / WAIT_FOR_ENDING)) < 0;
    }

    /** Whether the observations of a run that goes on to an ending can be kept for comparison. */
    static boolean canKeep(int steps, EnvSpec spec) {
        return steps * spec.observations().bytesPerRow() < WAIT_FOR_ENDING * BYTES_FOR_ONE_ROW;
    }
}
