package dev.canter.trainer.workers;

import org.jspecify.annotations.Nullable;

/** Runs a job on the thread that asks for its result, so that a fast step costs no hand-off. */
final class InlineExecutor implements ShardExecutor {
    private @Nullable Runnable job;

    @Override
    public void start(Runnable next, Runnable ready) {
        job = next;
        ready.run();
    }

    @Override
    public boolean poll() {
        finish();
        return true;
    }

    @Override
    public void finish() {
        Runnable pending = job;
        job = null;
        if (pending != null) pending.run();
    }

    @Override
    public void close() {}
}
