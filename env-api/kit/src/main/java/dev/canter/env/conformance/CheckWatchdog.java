package dev.canter.env.conformance;

import dev.canter.common.internal.Threads;
import java.time.Duration;
import java.util.Arrays;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;

/** Runs each check on a thread of its own, so that a simulator that hangs fails one statement and the rest go on. */
final class CheckWatchdog {
    private static final long POLL_MILLIS = 50;

    // An environment that hung once is likely to hang again. The timeout then drops to ten times the slowest call so
    // far, but not below a second.
    private static final int TIMES_SLOWEST_CALL = 10;
    private static final long MIN_TIMEOUT_NANOS = 1_000_000_000;

    private final AtomicLong slowestCall = new AtomicLong();
    private long timeoutNanos;

    /** A call did not return in time. The stack trace is that of the thread that hung. */
    static final class HangException extends Exception {
        HangException(long nanos, StackTraceElement[] stack) {
            super("a call had not returned after " + Math.round(nanos / 1e8) / 10.0 + " s");
            setStackTrace(stack);
        }
    }

    /** How a check shows, between its calls to the environment, that it has not hung. */
    final class Heartbeat {
        volatile boolean abandoned;
        private volatile long last;

        void beatOrAbort() {
            if (abandoned) throw new SkipException("abandoned");
            beat();
        }

        void beat() {
            if (abandoned) return;
            long now = System.nanoTime();
            slowestCall.accumulateAndGet(now - last, Math::max);
            last = now;
        }
    }

    CheckWatchdog(Duration timeout) {
        timeoutNanos = TimeUnit.NANOSECONDS.convert(timeout);
    }

    /**
     * Runs {@code work} in a new thread group, by which the threads that it starts can be found. If it hangs, it is
     * interrupted and abandoned.
     */
    <T> T run(Heartbeat heartbeat, Callable<T> work) throws HangException, ExecutionException {
        var task = new FutureTask<>(work);
        var group = new ThreadGroup("canter-check");
        var thread = new Thread(group, task, "canter-check");
        thread.setDaemon(true);
        heartbeat.last = System.nanoTime();
        thread.start();
        try {
            for (thread.join(POLL_MILLIS); thread.isAlive(); thread.join(POLL_MILLIS)) {
                long last = heartbeat.last;
                long silence = System.nanoTime() - last;
                if (silence < timeoutNanos) continue;
                Thread hung = findHungThread(thread, group);
                var hang = new HangException(silence, hung.getStackTrace());
                abandon(heartbeat, thread);
                hung.interrupt();
                long shorter = Math.max(MIN_TIMEOUT_NANOS, TIMES_SLOWEST_CALL * slowestCall.get());
                timeoutNanos = Math.min(timeoutNanos, shorter);
                throw hang;
            }
            return task.get();
        } catch (InterruptedException e) {
            abandon(heartbeat, thread);
            Thread.currentThread().interrupt();
            throw new IllegalStateException("the check was interrupted", e);
        }
    }

    /** Passes over threads that are in Canter's code for waiting on another thread, such as a {@code CallbackEnv}'s. */
    private static Thread findHungThread(Thread check, ThreadGroup group) {
        return Stream.concat(Stream.of(check), threadsOf(group).stream())
                .filter(thread -> UnexpectedFailure.frames(thread.getStackTrace()).stream()
                        .limit(1)
                        .anyMatch(frame -> !frame.startsWith(Threads.class.getPackageName())))
                .findFirst()
                .orElse(check);
    }

    static Set<Thread> threadsOf(ThreadGroup group) {
        Thread[] found = new Thread[2 * group.activeCount() + 16];
        return Set.of(Arrays.copyOf(found, group.enumerate(found)));
    }

    private static void abandon(Heartbeat heartbeat, Thread thread) {
        heartbeat.abandoned = true;
        thread.interrupt();
    }
}
