package dev.canter.reporting;

/** Receives warnings, step counts and timings while a trainer works. Any thread may call any method. */
public interface Recorder {
    /** Adds a line, marked as a warning, to the console and the log file. */
    void warning(String text);

    /** Adds steps of the current rollout to the live count, without locking or allocating. Each update corrects it. */
    void collected(long steps);

    /** Adds wall-clock time to a phase, without locking or allocating. */
    void time(Phase phase, long nanos);
}
