package dev.canter.env.sim;

import dev.canter.common.internal.Problems;

/** The rules that turn the seconds of a task's settings into counts of steps. */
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
        new Problems()
                .require(
                        Math.rint(ratio) >= 1 && ratio <= 1e6 && Math.abs(ratio - Math.rint(ratio)) <= TOLERANCE,
                        "env.ctrl_dt",
                        ctrlDt,
                        "a whole multiple of env.sim_dt = " + simDt + ", up to a million times")
                .throwIfAny();
        return (int) Math.rint(ratio);
    }

    /** The steps in an episode of so many seconds: the whole number that is meant, or else the next above. */
    public static int episodeSteps(double seconds, double ctrlDt) {
        double ratio = seconds / ctrlDt;
        new Problems()
                .require(
                        ratio > 0 && ratio < Integer.MAX_VALUE,
                        "env.max_episode_seconds",
                        seconds,
                        "above 0, and at most " + Integer.MAX_VALUE + " steps")
                .throwIfAny();
        return (int) Math.max(1, Math.ceil(ratio - TOLERANCE));
    }
}
