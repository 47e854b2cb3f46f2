package dev.canter.gpu.runtime;

import java.util.List;

/** Runs commands in order, without blocking the caller. One thread uses it at a time, but not always the same one. */
public interface CommandQueue extends AutoCloseable {
    /** Queues one copy or fill. */
    void enqueue(Command.Transfer transfer);

    /**
     * Returns an action that queues all these commands, as often as it is run, without allocating. It may run each
     * library command once at this point, which overwrites that command's result.
     */
    Runnable prepare(List<Command> commands);

    /** Waits until all that was queued is done. */
    void finish();

    /** Waits for the queue, and releases it with all that it has prepared. It never throws. */
    @Override
    void close();
}
