package dev.canter.reporting.worker;

/** When the next progress line is due: after a second, then at doubling intervals of up to half a minute. */
final class ProgressSchedule {
    private static final long MAX_INTERVAL_NANOS = 30_000_000_000L;

    private long interval = 1_000_000_000;
    private long since = System.nanoTime();

    /** Whether to write a line now; if so, the next interval starts. */
    boolean isDue() {
        if (System.nanoTime() - since < interval) return false;
        interval = Math.min(2 * interval, MAX_INTERVAL_NANOS);
        postpone();
        return true;
    }

    void postpone() {
        since = System.nanoTime();
    }
}
