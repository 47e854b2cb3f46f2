package dev.canter.common.internal;

import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Lets one thread wait for a condition that other threads make true. It spins first, since most waits in training last
 * microseconds, then yields, and then sleeps until it is woken, so that idle threads cost nothing.
 */
public final class ConditionWaiter {
    private static final long SPIN_NANOS = 5_000;

    private final long awakeNanos;
    private volatile @Nullable Thread sleeper;

    public ConditionWaiter() {
        this(Duration.ofNanos(200_000));
    }

    /** The waiting thread spins and yields for {@code awake} before it sleeps. */
    public ConditionWaiter(Duration awake) {
        awakeNanos = awake.toNanos();
    }

    /** Waits until {@code ready}, which must read volatile state, is true. An interrupt stays set for the caller. */
    @SuppressWarnings("ThreadPriorityCheck") // yielding hands the core to the compiler or an oversubscribed peer
    public void await(BooleanSupplier ready) {
        if (ready.getAsBoolean()) return;
        long start = System.nanoTime();
        for (long waited = 0; waited < awakeNanos; waited = System.nanoTime() - start) {
            if (ready.getAsBoolean()) return;
            if (waited < SPIN_NANOS) {
                Thread.onSpinWait();
            } else {
                Thread.yield();
            }
        }
        boolean interrupted = false;
        sleeper = Thread.currentThread();
        while (!ready.getAsBoolean()) {
            LockSupport.park(this);
            interrupted |= Thread.interrupted();
        }
        sleeper = null;
        if (interrupted) Thread.currentThread().interrupt();
    }

    /** Wakes the waiting thread if it sleeps. Call this after making the condition true. */
    public void signal() {
        Thread thread = sleeper;
        if (thread != null) LockSupport.unpark(thread);
    }
}
