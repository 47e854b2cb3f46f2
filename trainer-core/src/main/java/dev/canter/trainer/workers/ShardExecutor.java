package dev.canter.trainer.workers;

/** Where a shard's calls run. One job at a time. */
interface ShardExecutor extends AutoCloseable {
    /** Runs {@code ready} as soon as {@link #finish} would not wait for another thread. */
    void start(Runnable job, Runnable ready);

    default void start(Runnable job) {
        start(job, () -> {});
    }

    /** Whether the job has ended. */
    boolean poll();

    /** Waits for the job, if there is one, and throws what it threw. */
    void finish();

    @Override
    void close();
}
