package dev.canter.env.sim;

import dev.canter.common.ParallelFor;

/**
 * Runs a task for each row on an engine's worker threads. Threads claim rows in chunks, as claiming costs an atomic
 * update, which would be noticeable beside the physics of one cheap row.
 */
final class RowPool implements AutoCloseable {
    /** Several chunks for each worker balance the load when rows take unequal times. */
    private static final int CHUNKS_PER_WORKER = 10;

    private final ParallelFor pool;
    private final ParallelFor.Task runChunk = this::runChunk;
    private ParallelFor.Task task = (row, worker) -> {};
    private int count;
    private int chunkSize;

    RowPool(int workers) {
        pool = new ParallelFor(workers);
    }

    void run(int items, ParallelFor.Task each) {
        task = each;
        count = items;
        chunkSize = Math.max(1, items / (CHUNKS_PER_WORKER * pool.threads()));
        pool.run((items + chunkSize - 1) / chunkSize, runChunk);
    }

    private void runChunk(int index, int worker) {
        int end = Math.min(count, (index + 1) * chunkSize);
        for (int item = index * chunkSize; item < end; item++) task.run(item, worker);
    }

    @Override
    public void close() {
        pool.close();
    }
}
