package dev.canter.trainer.support;

import dev.canter.reporting.Phase;
import dev.canter.reporting.Recorder;

/**
 * Buffers the steps and times of one thread that collects a rollout. It passes them to the run's {@link Recorder} only
 * now and then, because threads would contend for the recorder's counters if they wrote them at every step.
 */
public final class CollectionTimes {
    private static final long FLUSH_INTERVAL_NANOS = 10_000_000;

    private final Recorder recorder;
    private final int threads;
    private long steps;
    private long environmentNanos;
    private long inferenceNanos;

    /** Times are divided by the number of {@code threads} that collect at once, so that they add up to wall time. */
    public CollectionTimes(Recorder recorder, int threads) {
        this.recorder = recorder;
        this.threads = threads;
    }

    public void addSteps(int count) {
        steps += count;
    }

    public void addEnvironmentTime(long nanos) {
        environmentNanos += nanos;
    }

    public void addInferenceTime(long nanos) {
        inferenceNanos += nanos;
    }

    public void flushIfDue() {
        if (environmentNanos + inferenceNanos >= FLUSH_INTERVAL_NANOS) flush();
    }

    public void flush() {
        recorder.collected(steps);
        recorder.time(Phase.ENVIRONMENTS, environmentNanos / threads);
        recorder.time(Phase.INFERENCE, inferenceNanos / threads);
        steps = 0;
        environmentNanos = 0;
        inferenceNanos = 0;
    }
}
