package dev.canter.env;

import dev.canter.env.space.EnvSpec;
import dev.canter.env.space.Group;
import java.util.List;

/** Where a shard's values lie in shared memory. Every part starts on a cache line of its own. */
final class MirrorLayout {
    static final long RESETTING = 0;
    static final long STEP_COUNTER = 8;
    static final long HAS_FINAL_OBSERVATIONS = 16;
    static final long TIMINGS = 24;

    // Within a row's books.
    static final long STEPS = 0;
    static final long ENDED_RETURN = 8;
    static final long ENDED_LENGTH = 16;
    static final long REWARD = 24;
    static final long DURATION = 28;
    static final long OUTCOME = 32;
    static final long TERMINATED = 33;
    static final long TRUNCATED = 34;
    static final long SHORTENED = 35;

    private static final long BOOKS_BYTES = 40;
    private static final long LINE = 64;

    final long continuous;
    final long discrete;
    final long metrics;
    final long[] observations;
    final long[] finalObservations;
    private final long books;
    private long size;

    MirrorLayout(EnvSpec spec, long rows) {
        take(TIMINGS + StepTimings.BYTES);
        continuous = take(rows * spec.actions().continuousWidth() * Float.BYTES);
        discrete = take(rows * spec.actions().discreteWidth() * Integer.BYTES);
        books = take(rows * BOOKS_BYTES);
        metrics = take(rows * spec.metrics().size() * Double.BYTES);
        observations = takeGroups(spec, rows);
        finalObservations = takeGroups(spec, rows);
    }

    long books(int row) {
        return books + row * BOOKS_BYTES;
    }

    long size() {
        return size;
    }

    private long[] takeGroups(EnvSpec spec, long rows) {
        List<Group> groups = spec.observations().groups();
        long[] starts = new long[groups.size()];
        for (int i = 0; i < starts.length; i++) {
            starts[i] = take(rows * groups.get(i).width() * groups.get(i).type().bytes());
        }
        return starts;
    }

    private long take(long bytes) {
        long start = size;
        size += Math.ceilDiv(bytes, LINE) * LINE;
        return start;
    }
}
