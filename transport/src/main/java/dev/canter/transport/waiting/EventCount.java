package dev.canter.transport.waiting;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.MemorySegment;
import java.lang.invoke.VarHandle;
import java.util.concurrent.locks.LockSupport;

/**
 * A counter in shared memory that one process increments and another waits on. A waiter first spins, if recent spins
 * have been successful. Otherwise it sleeps on a futex or, where there is none, polls at growing intervals.
 */
public final class EventCount {
    /** The shared memory that an event count needs. It is padded, so that it shares no cache line with other data. */
    public static final int BYTES = 128;

    private static final VarHandle INT = JAVA_INT.varHandle();
    private static final long COUNT_OFFSET = 0;
    private static final long SLEEPERS_OFFSET = 4;
    private static final long TIMESPEC_OFFSET = 16;

    private static final long TIMEOUT_NANOS = 50_000_000;

    /**
     * The length of a spin. It must exceed the time that a sleeper takes to wake. Otherwise two processes that answer
     * each other, once both asleep, would never have a successful spin again.
     */
    private static final long SPIN_NANOS = 100_000;

    /** A caller that has worked this long since its last wait does not spin: a wake-up costs little in comparison. */
    private static final long LONG_WORK_NANOS = 500_000;

    private static final int MAX_SKIPPED_SPINS = 256;
    private static final long MIN_POLL_NANOS = 10_000;
    private static final long MAX_POLL_NANOS = 5_000_000;

    private final MemorySegment memory;
    private final MemorySegment timespec;
    private final boolean useFutex;

    // These fields only decide whether to spin, so data races on them are harmless.
    private long lastChangeNanos = System.nanoTime();
    private int backoff;
    private int spinsToSkip;

    /** All processes that share {@code memory} must pass the same {@code useFutex}. */
    public EventCount(MemorySegment memory, boolean useFutex) {
        this.memory = memory;
        this.useFutex = useFutex;
        timespec = memory.asSlice(TIMESPEC_OFFSET);
        timespec.setAtIndex(JAVA_LONG, 1, TIMEOUT_NANOS); // tv_nsec
    }

    public int get() {
        return (int) INT.getVolatile(memory, COUNT_OFFSET);
    }

    /** Adds one to the count, and wakes all waiters. */
    public void increment() {
        add(COUNT_OFFSET, 1);
        if ((int) INT.getVolatile(memory, SLEEPERS_OFFSET) > 0) Futex.wakeAll(memory);
    }

    /** Returns when the count differs from {@code seen}, or after about 50 ms at most. */
    public void awaitChange(int seen) {
        if (!spin(seen)) {
            if (useFutex) {
                add(SLEEPERS_OFFSET, 1);
                Futex.sleep(memory, seen, timespec);
                add(SLEEPERS_OFFSET, -1);
            } else {
                poll(seen);
            }
        }
        if (get() != seen) lastChangeNanos = System.nanoTime();
    }

    /** Returns whether the count has changed. After each failed spin, about four times as many waits skip theirs. */
    private boolean spin(int seen) {
        long start = System.nanoTime();
        if (start - lastChangeNanos > LONG_WORK_NANOS) return false;
        if (spinsToSkip > 0) {
            spinsToSkip--;
            return false;
        }
        do {
            if (get() != seen) {
                backoff /= 2;
                return true;
            }
            Thread.onSpinWait();
        } while (System.nanoTime() - start < SPIN_NANOS);
        spinsToSkip = backoff;
        backoff = Math.min(4 * backoff + 1, MAX_SKIPPED_SPINS);
        return false;
    }

    private void poll(int seen) {
        boolean interrupted = false;
        long start = System.nanoTime();
        for (long now = start; get() == seen && now - start < TIMEOUT_NANOS; now = System.nanoTime()) {
            interrupted |= Thread.interrupted();
            LockSupport.parkNanos(Math.clamp((now - lastChangeNanos) / 16, MIN_POLL_NANOS, MAX_POLL_NANOS));
        }
        if (interrupted) Thread.currentThread().interrupt();
    }

    private void add(long offset, int amount) {
        var _ = (int) INT.getAndAdd(memory, offset, amount); // the cast prevents boxing
    }
}
