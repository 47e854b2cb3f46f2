package dev.canter.transport.ranks;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** Waits with a time limit. They ignore a pending interrupt, and preserve the thread's interrupt status. */
final class TimedWait {
    private TimedWait() {}

    /** Returns whether {@code event} completed in time, normally or not. */
    static boolean await(CompletableFuture<?> event, Duration timeout) {
        return event.handle((_, _) -> true)
                .completeOnTimeout(false, TimeUnit.NANOSECONDS.convert(timeout), TimeUnit.NANOSECONDS)
                .join();
    }

    /** Waits for the whole duration. */
    static void sleep(Duration duration) {
        await(new CompletableFuture<>(), duration);
    }

    /** Waits without allocating, and may return early. */
    static void park(long nanos) {
        boolean interrupted = Thread.interrupted();
        LockSupport.parkNanos(nanos);
        if (interrupted) Thread.currentThread().interrupt();
    }
}
