package dev.canter.env.sim;

import dev.canter.common.validation.Problems;

/** Converts the times in a task's settings, which are in seconds, to numbers of steps and substeps. */
public final class SimClock {
    private static final double TOLERANCE = 1e-9;

    private SimClock() {}

    /** The substeps of {@code env.sim_dt} seconds in a step of {@code env.ctrl_dt}, which must be a whole number. */
    public static int substeps(double simDt, double ctrlDt) {
        new Problems()
                .positive("env.sim_dt", simDt)
                .positive("env.ctrl_dt", ctrlDt)
                .throwIfAny();
        double ratio = ctrlDt / simDt;
        boolean whole = Math.rint(ratio) >= 1 && ratio <= 1e6 && Math.abs(ratio - Math.rint(ratio)) <= TOLERANCE;
        String expected = "a whole multiple of env.sim_dt = " + simDt + ", up to a million times";
        Problems.check(whole, "env.ctrl_dt", ctrlDt, expected);
        return (int) Math.rint(ratio);
    }

    /** The steps in an episode of this length, rounded up. A quotient within 1e-9 of a whole number is that number. */
    public static int episodeSteps(double seconds, double ctrlDt) {
        double ratio = seconds / ctrlDt;
        boolean inRange = ratio > 0 && ratio < Integer.MAX_VALUE;
        String expected = "above 0, and at most " + Integer.MAX_VALUE + " steps";
        Problems.check(inRange, "env.max_episode_seconds", seconds, expected);
        return (int) Math.max(1, Math.ceil(ratio - TOLERANCE));
    }
}
