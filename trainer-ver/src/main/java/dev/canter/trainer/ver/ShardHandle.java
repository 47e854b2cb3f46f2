package dev.canter.trainer.ver;

import dev.canter.trainer.spi.ShardWorker;

/**
 * A shard with its scheduling state. At any time it is simulating, in the {@link Dispatcher}'s queue, held by one
 * {@link InferenceWorker}, or waiting for the next rollout. Only the thread that holds it uses its fields.
 */
final class ShardHandle {
    final ShardWorker worker;
    final ShardTimings timings = new ShardTimings();

    /**
     * Whether the shard has no step in flight: its last result is stored, and it gets its next actions only in the next
     * rollout. Every shard starts parked.
     */
    boolean parked = true;

    /** The {@link System#nanoTime} at which it last joined the queue. */
    long queuedAt;

    ShardHandle(ShardWorker worker) {
        this.worker = worker;
    }
}
