package dev.canter.reporting.worker;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * The thread and queue of one output that may block, such as a user's writer or a console whose reader has stopped
 * reading. An output is <i>stuck</i> while one of its calls has been running for longer than the timeout.
 */
final class OutputThread {
    static final int MAX_BACKLOG = 32_768;

    private final OutputGuard guard;
    private final Duration timeout;
    private final ExecutorService executor = Executors.newSingleThreadExecutor(
            Thread.ofPlatform().name("canter-report-output").daemon().factory());
    private final AtomicInteger backlog = new AtomicInteger();
    private volatile long lastProgressNanos;
    private Future<?> lastBatch = CompletableFuture.completedFuture(true);
    private boolean fellBehind;

    OutputThread(OutputGuard guard, Duration timeout) {
        this.guard = guard;
        this.timeout = timeout;
    }

    /** Queues actions to run in order. */
    void submit(List<OutputGuard.IoAction> actions) {
        if (isIdle()) {
            fellBehind = false;
            lastProgressNanos = System.nanoTime();
        }
        backlog.addAndGet(actions.size());
        lastBatch = executor.submit(() -> {
            for (OutputGuard.IoAction action : actions) {
                guard.run(action);
                lastProgressNanos = System.nanoTime();
                backlog.decrementAndGet();
            }
        });
    }

    /** Like {@link #submit}, but drops the actions if the queue is full and the output is stuck. */
    void submitOrDrop(List<OutputGuard.IoAction> actions) {
        if (!isFull() || !checkStuck()) submit(actions);
    }

    /** The queue does not enforce its limit: the report worker waits while it is full, unless the output is stuck. */
    boolean isFull() {
        return backlog.get() >= MAX_BACKLOG;
    }

    boolean isIdle() {
        return backlog.get() == 0;
    }

    /** Waits up to a second for the queued actions. After a timeout it returns at once until the queue has emptied. */
    void awaitBriefly() {
        if (checkStuck() || fellBehind) return;
        try {
            lastBatch.get(1, TimeUnit.SECONDS);
        } catch (TimeoutException | ExecutionException | InterruptedException e) {
            fellBehind = true;
        }
    }

    /** Returns whether the output is stuck, and warns the first time that it is. */
    boolean checkStuck() {
        boolean stuck = !isIdle() && System.nanoTime() - lastProgressNanos > timeout.toNanos();
        if (stuck) guard.warnOnce("does not respond");
        return stuck;
    }

    /** Waits only briefly for the thread to end, as a stuck output may never return. */
    void shutDown() {
        executor.shutdown();
        try {
            var _ = executor.awaitTermination(200, TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
