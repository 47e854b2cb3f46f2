package dev.canter.trainer.watch;

import dev.canter.common.internal.CallTracker;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * The {@link CallTracker} of one thread, which other threads read to detect and report a hang. The tracked thread
 * stores a few fields and reads no clock, which even a step of nanoseconds can afford. {@link HangDetector} measures
 * how long its {@link Position} stays the same.
 */
public final class ThreadCallTracker extends CallTracker {
    /** The service through which environments find the tracker of their thread. */
    public static final class Lookup implements CallTracker.Provider {
        @Override
        public CallTracker current() {
            return CURRENT.get();
        }
    }

    /**
     * A call that is in progress.
     *
     * @param progress a counter that differs between two calls for the same rows
     * @param firstRow the global number of the first of the {@code rows} that the call serves
     * @param thread the thread that runs the simulator's code
     */
    record Position(Call call, long progress, int firstRow, int rows, long step, Thread thread) {}

    /** The trackers of one run: that of the thread that creates the group, and those of all threads it starts. */
    static final class Group implements AutoCloseable {
        private final Set<ThreadCallTracker> members = ConcurrentHashMap.newKeySet();
        private final ThreadCallTracker before = ofThisThread();
        private volatile boolean cancelled;

        Group() {
            CURRENT.set(new ThreadCallTracker(this));
        }

        /** The trackers whose thread has called a simulator and is still alive. */
        List<ThreadCallTracker> members() {
            members.removeIf(member -> member.thread != null && !member.thread.isAlive());
            return List.copyOf(members);
        }

        boolean includes(ThreadCallTracker tracker) {
            return equals(tracker.group);
        }

        /** Makes {@link #throwIfCancelled} throw on every thread of the group. */
        void cancel() {
            cancelled = true;
        }

        /** Must be called on the thread that created the group. */
        @Override
        public void close() {
            CURRENT.set(before);
            // A thread that the run started may live on and serve another run, so only members stay cancelled.
            for (ThreadCallTracker member : members) member.cancelledForGood = cancelled;
            cancelled = false;
            members.clear();
        }
    }

    private static final int ALL_ROWS = -1;

    private static final ThreadLocal<ThreadCallTracker> CURRENT = new InheritableThreadLocal<>() {
        @Override
        protected ThreadCallTracker initialValue() {
            return new ThreadCallTracker(null);
        }

        @Override
        protected ThreadCallTracker childValue(ThreadCallTracker parent) {
            return new ThreadCallTracker(parent.group);
        }
    };

    private final @Nullable Group group;
    private final AtomicLong progress = new AtomicLong();

    /** The global row that is being served, or {@link #ALL_ROWS}. No other field is written once per row. */
    private final AtomicInteger row = new AtomicInteger(ALL_ROWS);

    // Published by the store to `progress`. A reader may see a mix of two calls, but never during a hang.
    private @Nullable Thread thread;
    private @Nullable Call call;
    private int firstRow;
    private int rows;
    private long step;

    private volatile @Nullable Thread awaited;
    private volatile boolean cancelledForGood;

    private ThreadCallTracker(@Nullable Group group) {
        this.group = group;
    }

    /** The tracker of the calling thread. Only that thread may change it. */
    static ThreadCallTracker ofThisThread() {
        return CURRENT.get();
    }

    @Override
    public @Nullable Call enter(Call next, int firstRow, int rows, long step) {
        if (thread == null) {
            thread = Thread.currentThread();
            if (group != null) group.members.add(this);
        }
        Call outer = call;
        this.step = step;
        moveTo(next, firstRow, rows);
        return outer;
    }

    @Override
    public void moveTo(Call next, int firstRow, int rows) {
        call = next;
        this.firstRow = firstRow;
        this.rows = rows;
        row.setOpaque(ALL_ROWS);
        advance();
    }

    @Override
    public void moveTo(int globalRow) {
        row.setOpaque(globalRow);
    }

    @Override
    public void leave(@Nullable Call outer) {
        call = outer;
        advance();
    }

    @Override
    public void waitFor(@Nullable Thread other) {
        awaited = other;
    }

    private void advance() {
        progress.setRelease(progress.getPlain() + 1);
    }

    @Override
    public boolean isCancelled() {
        return group != null && (group.cancelled || cancelledForGood);
    }

    /** The call in progress, or empty between calls. Any thread may call this. */
    Optional<Position> position() {
        long seen = progress.getAcquire();
        Call now = call;
        Thread other = awaited;
        Thread running = other != null ? other : thread;
        if (now == null || running == null) return Optional.empty();
        int only = row.getOpaque();
        return Optional.of(
                only == ALL_ROWS
                        ? new Position(now, seen, firstRow, rows, step, running)
                        : new Position(now, seen, only, 1, step, running));
    }
}
