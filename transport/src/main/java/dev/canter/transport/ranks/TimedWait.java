package dev.canter.transport.ranks;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** Bounded waits that an interrupt does not end. It is kept for the caller. */
final class TimedWait {
    private TimedWait() {}

    /** Tells whether the event came in time. */
    static boolean await(CompletableFuture<?> event, Duration patience) {
        return event.handle((_, _) -> true)
                .completeOnTimeout(false, TimeUnit.NANOSECONDS.convert(patience), TimeUnit.NANOSECONDS)
                .join();
    }

    static void nap(long nanos) {
        boolean interrupted = Thread.interrupted();
        LockSupport.parkNanos(nanos);
        if (interrupted) Thread.currentThread().interrupt();
    }
}
