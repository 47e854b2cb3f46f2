package dev.canter.reporting.worker;

/** Decides when a progress line is due: after a second, then at doubling intervals of up to half a minute. */
final class ProgressSchedule {
    private static final long MAX_INTERVAL_NANOS = 30_000_000_000L;

    private long intervalNanos = 1_000_000_000;
    private long intervalStart = System.nanoTime();

    /** Returns whether to write a line now, and if so starts the next interval. */
    boolean isDue() {
        if (System.nanoTime() - intervalStart < intervalNanos) return false;
        intervalNanos = Math.min(2 * intervalNanos, MAX_INTERVAL_NANOS);
        postpone();
        return true;
    }

    /** Starts the current interval again. */
    void postpone() {
        intervalStart = System.nanoTime();
    }
}
