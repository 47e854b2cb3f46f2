package dev.canter.trainer.ver;

import dev.canter.common.internal.Failures;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Hands shards whose step has finished to the inference workers, longest waiting first, until the rollout has its quota
 * of steps. A worker takes whatever is queued and never waits for more, so batches grow when inference is slower than
 * the environments. Shards are handed out only while the rollout is <em>open</em>.
 *
 * <p>It uses a monitor, because the locks of {@code java.util.concurrent} allocate at every wait. Only inference
 * workers wait on the monitor. The learner's thread waits with {@link LockSupport}, so that it never consumes a
 * {@code notify} that was meant for a worker.
 */
final class Dispatcher {
    /** The shards that a worker holds between two calls of {@link #nextBatch}. */
    static final class Batch {
        final List<ShardHandle> shards = new ArrayList<>();

        /** Those of the shards that the worker has parked. They wait for the next rollout. */
        final List<ShardHandle> parked = new ArrayList<>();

        /** Whether these steps complete the rollout. Their next actions then wait for the new weights. */
        boolean fillsRollout;

        /** How long the worker waited for this batch while the rollout was open. */
        long waitedNanos;
    }

    /** How often the learner checks whether a rollout that is still empty at its deadline has got a step. */
    private static final long OVERDUE_POLL_NANOS = 1_000_000;

    private final ArrayDeque<ShardHandle> queue;
    private final List<ShardHandle> parked;
    private final int maxShards;
    private final long quota;
    private long collectedSteps;
    private long openedAt;
    private long closedAt;
    private int busyWorkers;
    private boolean open;
    private boolean shutDown;
    private @Nullable Throwable failure;
    private volatile @Nullable Thread learner;

    /** All shards start parked, and the rollout closed. A worker takes at most {@code maxShards} at a time. */
    Dispatcher(List<ShardHandle> shards, int maxShards, long quota) {
        this.maxShards = maxShards;
        this.quota = quota;
        queue = new ArrayDeque<>(shards.size());
        parked = new ArrayList<>(shards);
        for (ShardHandle shard : shards) shard.worker.onFinish(() -> enqueue(shard));
    }

    private synchronized void enqueue(ShardHandle shard) {
        shard.queuedAt = System.nanoTime();
        queue.addLast(shard);
        if (open) notify();
    }

    /** Takes back a worker's batch, waits for shards, and refills the batch. Returns false after {@link #shutDown}. */
    synchronized boolean nextBatch(Batch batch) {
        takeBack(batch);
        long since = System.nanoTime();
        while (!shutDown && (!open || queue.isEmpty())) {
            try {
                wait();
            } catch (InterruptedException _) {
                // Only an environment that runs on this thread can have interrupted it. Workers end by shutDown alone.
            }
        }
        if (shutDown) return false;
        batch.waitedNanos = System.nanoTime() - Math.max(since, openedAt);
        while (batch.shards.size() < maxShards && !queue.isEmpty() && collectedSteps < quota) {
            ShardHandle shard = queue.removeFirst();
            batch.shards.add(shard);
            if (!shard.parked) collectedSteps += shard.worker.rows();
        }
        if (collectedSteps >= quota) close();
        batch.fillsRollout = !open;
        busyWorkers++;
        return true;
    }

    private void takeBack(Batch batch) {
        if (batch.shards.isEmpty()) return;
        for (int i = 0; i < batch.parked.size(); i++) parked.add(batch.parked.get(i));
        batch.parked.clear();
        batch.shards.clear();
        if (--busyWorkers == 0 && !open) LockSupport.unpark(learner);
    }

    /** Ends collection for good. The learner's next {@link #awaitRollout} throws the first failure. */
    synchronized void fail(Throwable cause) {
        if (failure == null) failure = cause;
        open = false;
        LockSupport.unpark(learner);
    }

    /** Starts a new rollout, which is still closed, and puts the parked shards at the front of the queue. */
    synchronized void beginRollout() {
        collectedSteps = 0;
        for (ShardHandle shard : parked) {
            shard.queuedAt = System.nanoTime();
            queue.addFirst(shard);
        }
        parked.clear();
    }

    /** Lets the workers take shards, unless the rollout is already full. */
    synchronized void open() {
        if (open || collectedSteps >= quota || failure != null) return;
        open = true;
        openedAt = System.nanoTime();
        notifyAll();
    }

    /**
     * Waits until the rollout is full, or until the deadline on {@link System#nanoTime} has passed and it has a step.
     * On return it is closed and no worker holds a shard.
     */
    void awaitRollout(OptionalLong deadline) {
        boolean interrupted = false;
        learner = Thread.currentThread();
        try {
            while (!tryFinish(deadline)) {
                if (deadline.isEmpty()) {
                    LockSupport.park(this);
                } else {
                    LockSupport.parkNanos(this, Math.max(deadline.getAsLong() - System.nanoTime(), OVERDUE_POLL_NANOS));
                }
                interrupted |= Thread.interrupted();
            }
        } finally {
            learner = null;
            // An interrupt asks the run to stop after this update, so it is kept for the loop.
            if (interrupted) Thread.currentThread().interrupt();
        }
    }

    /** Closes the rollout if its deadline has passed, and returns whether it is closed with no worker busy. */
    private synchronized boolean tryFinish(OptionalLong deadline) {
        if (failure != null) throw Failures.unchecked(failure);
        if (deadline.isPresent() && collectedSteps > 0 && System.nanoTime() - deadline.getAsLong() >= 0) close();
        return !open && busyWorkers == 0;
    }

    /** Closes the rollout as it is, until it is opened again, and waits until no worker holds a shard. */
    void suspend() {
        close();
        awaitRollout(OptionalLong.empty());
    }

    synchronized long closedAt() {
        return closedAt;
    }

    private synchronized void close() {
        if (open) closedAt = System.nanoTime();
        open = false;
    }

    synchronized void shutDown() {
        shutDown = true;
        open = false;
        notifyAll();
    }
}
