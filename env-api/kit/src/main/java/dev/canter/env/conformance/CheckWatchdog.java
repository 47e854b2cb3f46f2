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

/** Runs a check on a thread of its own, so that a simulator that hangs costs one statement and not the report. */
final class CheckWatchdog {
    private static final Duration LOOK_EVERY = Duration.ofMillis(50);

    /** An environment that hung once is likely to again, and is then given less time. */
    private static final long SHORT_PATIENCE_NANOS = 1_000_000_000;

    private static final int TIMES_SLOWEST_CALL = 10;

    private final AtomicLong slowestCall = new AtomicLong();
    private long patience;

    /** Has the stack of the thread that hung. */
    static final class Hang extends Exception {
        Hang(long nanos, StackTraceElement[] stack) {
            super("a call had not returned after " + Math.round(nanos / 1e8) / 10.0 + " s");
            setStackTrace(stack);
        }
    }

    /** A check's sign of life. */
    final class Pulse {
        private volatile long last;
        private volatile boolean abandoned;

        void beat() {
            if (abandoned) throw new Skip("abandoned");
            note();
        }

        boolean isAbandoned() {
            return abandoned;
        }

        void note() {
            if (abandoned) return;
            long now = System.nanoTime();
            slowestCall.accumulateAndGet(now - last, Math::max);
            last = now;
        }
    }

    CheckWatchdog(Duration patience) {
        this.patience = TimeUnit.NANOSECONDS.convert(patience);
    }

    Pulse newPulse() {
        return new Pulse();
    }

    /** A thread that hangs is interrupted and left behind. Those that it starts share its group, which is a new one. */
    <T> T run(Pulse pulse, Callable<T> work) throws Hang, ExecutionException {
        var task = new FutureTask<>(work);
        var group = new ThreadGroup("canter-check");
        pulse.last = System.nanoTime();
        Thread thread =
                Thread.ofPlatform().group(group).name("canter-check").daemon().start(task);
        try {
            while (!thread.join(LOOK_EVERY)) {
                long last = pulse.last;
                long silence = System.nanoTime() - last;
                if (silence < patience) continue;
                Thread culprit = culprit(thread, group);
                var hang = new Hang(silence, culprit.getStackTrace());
                abandon(pulse, thread);
                culprit.interrupt();
                patience = Math.min(patience, Math.max(SHORT_PATIENCE_NANOS, TIMES_SLOWEST_CALL * slowestCall.get()));
                throw hang;
            }
            return task.get();
        } catch (InterruptedException e) {
            abandon(pulse, thread);
            Thread.currentThread().interrupt();
            throw new IllegalStateException("the check was interrupted", e);
        }
    }

    /** A check that only waits for another thread, such as a {@code CallbackEnv}'s, is not where the fault is. */
    private static Thread culprit(Thread check, ThreadGroup group) {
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

    private static void abandon(Pulse pulse, Thread thread) {
        pulse.abandoned = true;
        thread.interrupt();
    }
}
