package dev.canter.env.sim;

import dev.canter.common.ParallelFor;

/** Hands rows to an engine's workers in chunks. One worker, or one row, runs on the calling thread. */
final class RowPool implements AutoCloseable {
    /** Several chunks a worker even out rows that take unequal times. */
    private static final int CHUNKS_PER_WORKER = 10;

    private final ParallelFor pool;
    private final ParallelFor.Task runChunk = this::runChunk;
    private ParallelFor.Task task = (_, _) -> {};
    private int count;
    private int chunk;

    RowPool(int workers) {
        pool = new ParallelFor(workers);
    }

    void run(int items, ParallelFor.Task each) {
        task = each;
        count = items;
        chunk = Math.max(1, items / (CHUNKS_PER_WORKER * pool.threads()));
        pool.run(Math.ceilDiv(items, chunk), runChunk);
    }

    private void runChunk(int index, int worker) {
        int end = Math.min(count, (index + 1) * chunk);
        for (int item = index * chunk; item < end; item++) task.run(item, worker);
    }

    @Override
    public void close() {
        pool.close();
    }
}
