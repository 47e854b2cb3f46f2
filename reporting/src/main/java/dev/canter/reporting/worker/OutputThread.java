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

/** A thread for one output that may block, such as a user's writer or a console whose reader has stopped reading. */
final class OutputThread {

    static final int MAX_BACKLOG = 32_768;
    private static final long BRIEF_WAIT_MILLIS = 1_000;

    private final OutputGuard guard;
    private final Duration patience;

    private final ExecutorService thread = Executors.newSingleThreadExecutor(
            Thread.ofPlatform().name("canter-report-output").daemon().factory());
    private final AtomicInteger backlog = new AtomicInteger();
    private volatile long movedAt;
    private Future<?> latest = CompletableFuture.completedFuture(true);
    private boolean behind;

    OutputThread(OutputGuard guard, Duration patience) {
        this.patience = patience;

        this.guard = guard;
    }

    /** Queues tasks to run in order. They are dropped if the lane is full and its output is stuck. */
    void submit(List<OutputGuard.Task> tasks) {
        if (!isFull() || !checkStuck()) submitRegardless(tasks);
    }

    /** Whoever submits waits while this holds and the output still moves, which bounds the queue. */
    boolean isFull() {
        return backlog.get() >= MAX_BACKLOG;
    }

    void submitRegardless(List<OutputGuard.Task> tasks) {
        if (isIdle()) {
            behind = false;
            movedAt = System.nanoTime();
        }
        backlog.addAndGet(tasks.size());
        latest = thread.submit(() -> {
            for (OutputGuard.Task task : tasks) {
                guard.run(task);
                movedAt = System.nanoTime();
                backlog.decrementAndGet();
            }
        });
    }

    /** Waits for the queued tasks. A lane that takes too long is not waited for again until it has caught up. */
    void awaitBriefly() {
        if (checkStuck() || behind) return;
        try {
            latest.get(BRIEF_WAIT_MILLIS, TimeUnit.MILLISECONDS);
        } catch (TimeoutException | ExecutionException | InterruptedException e) {
            behind = true;
        }
    }

    boolean isIdle() {
        return backlog.get() == 0;
    }

    /** Whether one task has been running for seconds, which is also complained of. */
    boolean checkStuck() {
        boolean stuck = !isIdle() && System.nanoTime() - movedAt > patience.toNanos();
        if (stuck) guard.complain("does not respond");
        return stuck;
    }

    void shutDown() {
        thread.shutdown();
        try {
            // Only a moment, as the output may be stuck for good.
            var _ = thread.awaitTermination(200, TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
