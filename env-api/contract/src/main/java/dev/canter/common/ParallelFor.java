package dev.canter.common;

import dev.canter.common.internal.ConditionWaiter;
import dev.canter.common.internal.Failures;
import dev.canter.common.internal.Threads;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * A pool that runs the indices of one loop at a time, with the caller as one of its threads and no allocation per loop.
 * Each thread starts on its own share of the indices, so that data stays in its cache from one loop to the next, and
 * then helps the others. Which thread takes which index thus varies, so repeatable code lets only the index decide a
 * result.
 */
public final class ParallelFor implements AutoCloseable {
    /**
     * One index of a loop. {@code worker} is below {@link #threads()} and picks scratch space that no other task holds.
     */
    @FunctionalInterface
    public interface Task {
        void run(int index, int worker);
    }

    /** One of the parts that {@link #runInParts} cuts a range into. */
    @FunctionalInterface
    public interface RangeTask {
        void run(int part, int from, int to);
    }

    /** The most parts that a range is cut into. */
    public static final int MAX_PARTS = 128;

    /** Ints between the counters of two shares, which must not lie in one cache line. */
    private static final int SPACING = 32;

    /** Outlasts the gaps within an update, as a core that has slept is slow to return, above all a virtual one. */
    private static final Duration AWAKE = Duration.ofMillis(2);

    private final List<Thread> helpers = new ArrayList<>();
    private final ConditionWaiter[] bells;
    private final AtomicIntegerArray unclaimed;

    private final AtomicInteger unfinished = new AtomicInteger();
    private final BooleanSupplier finished = () -> unfinished.get() == 0;
    private volatile boolean closed;

    // Written before `unclaimed` is set and read after a claim, which orders them.
    private Task task = (index, worker) -> {};
    private int count;

    private @Nullable Throwable failure;
    private int failedIndex;

    public ParallelFor(int threads) {
        if (threads < 1) throw new IllegalArgumentException("a pool needs at least 1 thread, not " + threads);
        unclaimed = new AtomicIntegerArray(counter(threads));
        bells = new ConditionWaiter[threads];
        Arrays.setAll(bells, worker -> new ConditionWaiter(AWAKE));
        for (int i = 1; i < threads; i++) {
            int worker = i;
            Thread helper = Threads.daemon("canter-compute-" + i, () -> help(worker));
            helpers.add(helper);
            helper.start();
        }
    }

    public int threads() {
        return bells.length;
    }

    /** Runs indices 0 to {@code count - 1} and returns when all have ended, throwing the failure of the lowest one. */
    public void run(int count, Task task) {
        if (closed) throw new IllegalStateException("the pool is closed");
        if (count <= 1 || bells.length == 1) {
            for (int index = 0; index < count; index++) task.run(index, 0);
            return;
        }
        if (!unfinished.compareAndSet(0, count)) throw new IllegalStateException("the pool runs one loop at a time");
        this.task = task;
        this.count = count;
        for (int share = 0; share < bells.length; share++) {
            int size = firstOf(share + 1) - firstOf(share);
            unclaimed.set(counter(share), size);
            if (share > 0 && size > 0) bells[share].ring();
        }
        work(0);
        bells[0].await(finished);
        Throwable thrown = failure;
        failure = null;
        if (thrown != null) throw Failures.unchecked(thrown);
    }

    /**
     * Cuts 0 to {@code count} into {@code parts} ranges, of which the first are one longer if they cannot all be equal.
     */
    public void runInParts(int count, int parts, RangeTask task) {
        run(parts, (part, worker) -> task.run(part, partStart(count, parts, part), partStart(count, parts, part + 1)));
    }

    /** Where a part of {@link #runInParts} starts. */
    public static int partStart(int count, int parts, int part) {
        return part * (count / parts) + Math.min(part, count % parts);
    }

    /** How many parts are worth it for so many steps of a few nanoseconds. The threads have no say, so sums repeat. */
    public static int partsFor(long steps) {
        return (int) Math.max(1, Math.min(steps / 2048, MAX_PARTS));
    }

    private void help(int worker) {
        BooleanSupplier needed = () -> unclaimed.get(counter(worker)) > 0 || closed;
        while (!closed) {
            bells[worker].await(needed);
            work(worker);
        }
    }

    private void work(int worker) {
        int done = 0;
        for (int i = 0; i < bells.length; i++) done += drain((worker + i) % bells.length, worker);
        if (done > 0 && unfinished.addAndGet(-done) == 0) bells[0].ring();
    }

    /** Runs what is left of a share, and returns how many indices that was. */
    private int drain(int share, int worker) {
        int done = 0;
        for (int left = unclaimed.get(counter(share)); left > 0; left = unclaimed.get(counter(share))) {
            if (!unclaimed.compareAndSet(counter(share), left, left - 1)) continue;
            int index = firstOf(share + 1) - left;
            try {
                task.run(index, worker);
            } catch (Throwable e) {
                fail(index, e);
            }
            done++;
        }
        return done;
    }

    private int firstOf(int share) {
        return partStart(count, bells.length, share);
    }

    private static int counter(int share) {
        return (share + 1) * SPACING;
    }

    private synchronized void fail(int index, Throwable e) {
        if (failure == null || index < failedIndex) {
            failure = e;
            failedIndex = index;
        }
    }

    @Override
    public void close() {
        closed = true;
        for (ConditionWaiter bell : bells) bell.ring();
        Threads.joinAll(helpers);
    }
}
