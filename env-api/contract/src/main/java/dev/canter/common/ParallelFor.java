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
 * A thread pool that runs one parallel loop at a time, with the caller as one of its threads and no allocation per
 * loop. Each thread starts on its own share of the indices, so that its data stays in its cache from one loop to the
 * next, and then takes indices from the other shares. So for repeatable results, a task must depend only on its index.
 */
public final class ParallelFor implements AutoCloseable {
    /** The body of a loop. {@code worker} is the number of the running thread, for picking its scratch space. */
    @FunctionalInterface
    public interface Task {
        void run(int index, int worker);
    }

    /** The body of {@link #runInParts}, for the indices from {@code from} up to but not including {@code to}. */
    @FunctionalInterface
    public interface RangeTask {
        void run(int part, int from, int to);
    }

    /** The most parts that a range is cut into. */
    public static final int MAX_PARTS = 128;

    /** The distance, in ints, between the counters of two shares. It keeps them in different cache lines. */
    private static final int COUNTER_SPACING = 32;

    /** How long idle threads stay awake: longer than the gaps within an update, as a sleeping core is slow to wake. */
    private static final Duration AWAKE = Duration.ofMillis(2);

    private final List<Thread> helpers = new ArrayList<>();
    private final ConditionWaiter[] waiters;
    private final AtomicIntegerArray unclaimed;

    private final AtomicInteger unfinished = new AtomicInteger();
    private final BooleanSupplier finished = () -> unfinished.get() == 0;
    private volatile boolean closed;

    // Not volatile: they are written before `unclaimed` is set, and read only after an index is claimed from it.
    private Task task = (index, worker) -> {};
    private int count;

    private @Nullable Throwable failure;
    private int failedIndex;

    public ParallelFor(int threads) {
        if (threads < 1) throw new IllegalArgumentException("a pool needs at least 1 thread, not " + threads);
        unclaimed = new AtomicIntegerArray(counter(threads));
        waiters = new ConditionWaiter[threads];
        Arrays.setAll(waiters, worker -> new ConditionWaiter(AWAKE));
        for (int i = 1; i < threads; i++) {
            int worker = i;
            Thread helper = Threads.daemon("canter-compute-" + i, () -> runHelper(worker));
            helpers.add(helper);
            helper.start();
        }
    }

    public int threads() {
        return waiters.length;
    }

    /** Runs indices 0 to {@code count - 1} and waits for all. If several fail, the lowest one's failure is thrown. */
    public void run(int count, Task task) {
        if (closed) throw new IllegalStateException("the pool is closed");
        if (count <= 1 || waiters.length == 1) {
            for (int index = 0; index < count; index++) task.run(index, 0);
            return;
        }
        if (!unfinished.compareAndSet(0, count)) throw new IllegalStateException("the pool runs one loop at a time");
        this.task = task;
        this.count = count;
        for (int share = 0; share < waiters.length; share++) {
            int size = shareStart(share + 1) - shareStart(share);
            unclaimed.set(counter(share), size);
            if (share > 0 && size > 0) waiters[share].signal();
        }
        runShares(0);
        waiters[0].await(finished);
        Throwable thrown = failure;
        failure = null;
        if (thrown != null) throw Failures.unchecked(thrown);
    }

    /** Runs 0 to {@code count} as {@code parts} ranges. If they cannot all be equal, the first are one longer. */
    public void runInParts(int count, int parts, RangeTask task) {
        run(parts, (part, worker) -> task.run(part, partStart(count, parts, part), partStart(count, parts, part + 1)));
    }

    /** The first index of a part of {@link #runInParts}. */
    public static int partStart(int count, int parts, int part) {
        return part * (count / parts) + Math.min(part, count % parts);
    }

    /** A good number of parts for so many cheap steps. It ignores the thread count, so that sums are repeatable. */
    public static int partsFor(long steps) {
        return (int) Math.max(1, Math.min(steps / 2048, MAX_PARTS));
    }

    private void runHelper(int worker) {
        BooleanSupplier needed = () -> unclaimed.get(counter(worker)) > 0 || closed;
        while (!closed) {
            waiters[worker].await(needed);
            runShares(worker);
        }
    }

    private void runShares(int worker) {
        int done = 0;
        for (int i = 0; i < waiters.length; i++) done += runShare((worker + i) % waiters.length, worker);
        if (done > 0 && unfinished.addAndGet(-done) == 0) waiters[0].signal();
    }

    /** Runs the indices of a share that no thread has claimed yet, and returns how many it ran. */
    private int runShare(int share, int worker) {
        int done = 0;
        for (int left = unclaimed.get(counter(share)); left > 0; left = unclaimed.get(counter(share))) {
            if (!unclaimed.compareAndSet(counter(share), left, left - 1)) continue;
            int index = shareStart(share + 1) - left;
            try {
                task.run(index, worker);
            } catch (Throwable e) {
                recordFailure(index, e);
            }
            done++;
        }
        return done;
    }

    private int shareStart(int share) {
        return partStart(count, waiters.length, share);
    }

    private static int counter(int share) {
        return (share + 1) * COUNTER_SPACING;
    }

    private synchronized void recordFailure(int index, Throwable e) {
        if (failure == null || index < failedIndex) {
            failure = e;
            failedIndex = index;
        }
    }

    @Override
    public void close() {
        closed = true;
        for (ConditionWaiter waiter : waiters) waiter.signal();
        Threads.joinAll(helpers);
    }
}
