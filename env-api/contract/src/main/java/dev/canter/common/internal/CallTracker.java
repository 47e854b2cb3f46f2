package dev.canter.common.internal;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Shows other threads which call of a simulator one thread is in. The thread only stores a few fields, and reads no
 * clock, so a step of nanoseconds can afford it: whoever watches sees that the {@link Position} stands still.
 */
public final class CallTracker {
    /** The kinds of call. */
    public enum Call {
        START("start"),
        RESET("reset()"),
        STEP("step()"),
        SAVE("save()"),
        LOAD("load()"),
        DIAGNOSTICS("diagnostics()"),
        CLOSE("close()");

        private final String text;

        Call(String text) {
            this.text = text;
        }

        @Override
        public String toString() {
            return text;
        }
    }

    /**
     * A call under way.
     *
     * @param progress tells this call from others in the same rows
     * @param firstRow the global number of the first of the {@code rows} that the call serves
     * @param thread the one that runs the simulator's code
     */
    public record Position(Call call, long progress, int firstRow, int rows, long step, Thread thread) {}

    /** The trackers of the thread that opens it, and of all threads that descend from that one until it is closed. */
    public static final class Group implements AutoCloseable {
        private final Set<CallTracker> members = ConcurrentHashMap.newKeySet();
        private final CallTracker before = current();
        private volatile boolean cancelled;

        public Group() {
            CURRENT.set(new CallTracker(this));
        }

        /** Those whose thread has called a simulator and is alive. */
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

        /** Comes on the thread that opened it. */
        @Override
        public void close() {
            CURRENT.set(before);
            // A thread that was started meanwhile may live on and serve others. Only members stay cancelled.
            for (CallTracker member : members) member.givenUp = cancelled;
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

    /** The one global row that is served, or {@link #ALL_ROWS}. It alone is written for each row. */
    private final AtomicInteger row = new AtomicInteger(ALL_ROWS);

    // Published by the store to `progress`. A reader may mix two calls, but not while one stands still.
    private @Nullable Thread thread;
    private @Nullable Call call;
    private int firstRow;
    private int rows;
    private long step;

    private volatile @Nullable Thread awaited;
    private volatile boolean givenUp;

    private CallTracker(@Nullable Group group) {
        this.group = group;
    }

    /** That of the calling thread, which alone may change it. */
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

    /** Goes on to another part of the call that was entered. */
    public void moveTo(Call next, int firstRow, int rows) {
        call = next;
        this.firstRow = firstRow;
        this.rows = rows;
        row.setOpaque(ALL_ROWS);
        advance();
    }

    /** Goes on to one global row, whose time counts anew. */
    public void moveTo(int globalRow) {
        row.setOpaque(globalRow);
    }

    public void leave(@Nullable Call outer) {
        call = outer;
        advance();
    }

    /** Says that the call only waits for {@code other}, which runs the simulator's code; null ends that. */
    public void waitFor(@Nullable Thread other) {
        awaited = other;
    }

    private void advance() {
        progress.setRelease(progress.getPlain() + 1);
    }

    public boolean isCancelled() {
        return group != null && (group.cancelled || givenUp);
    }

    /** Keeps a thread that was given up from going on with a run that has ended without it. */
    public void throwIfCancelled() {
        if (isCancelled()) throw new CancellationException("the run has failed");
    }

    /** Empty between calls. Any thread may ask. */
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
