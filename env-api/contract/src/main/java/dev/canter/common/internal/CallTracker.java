package dev.canter.common.internal;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Records which call of a simulator one thread is in, so that another thread can detect and report a hang. The calling
 * thread stores a few fields and reads no clock, which even a step of nanoseconds can afford. The watching thread
 * measures how long the {@link Position} stays the same.
 */
public final class CallTracker {
    /** The kinds of call. */
    public enum Call {
        START,
        RESET,
        STEP,
        SAVE,
        LOAD,
        DIAGNOSTICS,
        CLOSE;

        @Override
        public String toString() {
            return this == START ? "start" : name().toLowerCase(Locale.ROOT) + "()";
        }
    }

    /**
     * A call that is in progress.
     *
     * @param progress a counter that differs between two calls for the same rows
     * @param firstRow the global number of the first of the {@code rows} that the call serves
     * @param thread the thread that runs the simulator's code
     */
    public record Position(Call call, long progress, int firstRow, int rows, long step, Thread thread) {}

    /** The trackers of one run: that of the thread that creates the group, and those of all threads it starts. */
    public static final class Group implements AutoCloseable {
        private final Set<CallTracker> members = ConcurrentHashMap.newKeySet();
        private final CallTracker before = current();
        private volatile boolean cancelled;

        public Group() {
            CURRENT.set(new CallTracker(this));
        }

        /** The trackers whose thread has called a simulator and is still alive. */
        public List<CallTracker> members() {
            members.removeIf(member -> member.thread != null && !member.thread.isAlive());
            return List.copyOf(members);
        }

        public boolean includes(CallTracker tracker) {
            return equals(tracker.group);
        }

        /** Makes {@link #throwIfCancelled} throw on every thread of the group. */
        public void cancel() {
            cancelled = true;
        }

        /** Must be called on the thread that created the group. */
        @Override
        public void close() {
            CURRENT.set(before);
            // A thread that the run started may live on and serve another run, so only members stay cancelled.
            for (CallTracker member : members) member.cancelledForGood = cancelled;
            cancelled = false;
            members.clear();
        }
    }

    private static final int ALL_ROWS = -1;

    private static final ThreadLocal<CallTracker> CURRENT = new InheritableThreadLocal<>() {
        @Override
        protected CallTracker initialValue() {
            return new CallTracker(null);
        }

        @Override
        protected CallTracker childValue(CallTracker parent) {
            return new CallTracker(parent.group);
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

    private CallTracker(@Nullable Group group) {
        this.group = group;
    }

    /** The tracker of the calling thread. Only that thread may change it. */
    public static CallTracker current() {
        return CURRENT.get();
    }

    /** Begins a call, and returns what {@link #leave} needs: the call that this one is nested in, if any. */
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

    /** Records that the current call has moved on to another phase, such as from a step to its automatic reset. */
    public void moveTo(Call next, int firstRow, int rows) {
        call = next;
        this.firstRow = firstRow;
        this.rows = rows;
        row.setOpaque(ALL_ROWS);
        advance();
    }

    /** Records that the current call now serves one global row, which restarts the time that is measured. */
    public void moveTo(int globalRow) {
        row.setOpaque(globalRow);
    }

    public void leave(@Nullable Call outer) {
        call = outer;
        advance();
    }

    /** Records that the simulator's code runs on {@code other}, while this thread only waits. Null undoes that. */
    public void waitFor(@Nullable Thread other) {
        awaited = other;
    }

    private void advance() {
        progress.setRelease(progress.getPlain() + 1);
    }

    public boolean isCancelled() {
        return group != null && (group.cancelled || cancelledForGood);
    }

    /** Stops a thread that comes back from a hang after its run has already failed. */
    public void throwIfCancelled() {
        if (isCancelled()) throw new CancellationException("the run has failed");
    }

    /** The call in progress, or empty between calls. Any thread may call this. */
    public Optional<Position> position() {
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
