package dev.canter.trainer.ver;

import dev.canter.trainer.support.CollectionTimes;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.ToLongFunction;

/** Measures where one {@link InferenceWorker}'s time goes. The learner reads it only while the rollout is closed. */
final class InferenceTimer {
    /** A part of serving a batch. It is reported as {@code timing/policy/<name in lower case>_ms}. */
    enum Part {
        WAIT,
        /** Simulating, for shards that have no thread of their own. */
        STEP_ENV,
        REFRESH_WEIGHTS,
        UPDATE_STORAGE,
        BATCH_OBS,
        STEP_POLICY,
        FINISH_ROLLOUT
    }

    private final CollectionTimes times;
    private final long[] nanosByPart = new long[Part.values().length];
    private long lapStart;
    private long queuedNanos;
    private long shardsServed;
    private long rowsServed;
    private long batches;

    InferenceTimer(CollectionTimes times) {
        this.times = times;
    }

    /** Starts the first lap of a batch, and returns the {@link System#nanoTime}. */
    long beginBatch(long waitedNanos) {
        add(Part.WAIT, waitedNanos);
        batches++;
        lapStart = System.nanoTime();
        return lapStart;
    }

    /** Counts a shard of the batch. A parked shard brings no step, and only waits for actions. */
    void countShard(ShardHandle shard, long batchStart) {
        queuedNanos += batchStart - shard.queuedAt;
        shardsServed++;
        rowsServed += shard.worker.rows();
        if (!shard.parked) times.addSteps(shard.worker.rows());
    }

    /** Counts the time since the last lap towards a part. */
    void lap(Part part) {
        long before = lapStart;
        lapStart = System.nanoTime();
        add(part, lapStart - before);
    }

    @SuppressWarnings("EnumOrdinal") // a map would box at every step
    private void add(Part part, long nanos) {
        nanosByPart[part.ordinal()] += nanos;
        if (part == Part.WAIT || part == Part.STEP_ENV) {
            times.addEnvironmentTime(nanos);
        } else {
            times.addInferenceTime(nanos);
        }
    }

    void endBatch() {
        times.flushIfDue();
    }

    /** Adds the means over all workers to {@code scalars}, resets the timers, and returns the rows that were served. */
    static long drain(List<InferenceTimer> timers, Map<String, Double> scalars) {
        Part[] parts = Part.values();
        for (int i = 0; i < parts.length; i++) {
            int part = i;
            scalars.put(
                    "timing/policy/" + parts[i].name().toLowerCase(Locale.ROOT) + "_ms",
                    sum(timers, timer -> timer.nanosByPart[part]) / 1e6 / timers.size());
        }
        double shards = Math.max(1, sum(timers, timer -> timer.shardsServed));
        double rows = sum(timers, timer -> timer.rowsServed);
        scalars.put("timing/env/enqueue_ms", sum(timers, timer -> timer.queuedNanos) / 1e6 / shards);
        scalars.put("ver/batch_rows", rows / Math.max(1, sum(timers, timer -> timer.batches)));
        timers.forEach(InferenceTimer::reset);
        return (long) rows;
    }

    private static double sum(List<InferenceTimer> timers, ToLongFunction<InferenceTimer> counter) {
        return (double) timers.stream().mapToLong(counter).sum();
    }

    private void reset() {
        times.flush();
        Arrays.fill(nanosByPart, 0);
        queuedNanos = 0;
        shardsServed = 0;
        rowsServed = 0;
        batches = 0;
    }
}
