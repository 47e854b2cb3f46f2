package dev.canter.trainer.workers;

import dev.canter.common.internal.ConditionWaiter;
import dev.canter.common.internal.Failures;
import dev.canter.common.internal.Threads;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Runs all jobs on one thread of its own, which suits simulators that block or that are bound to a thread. */
final class ThreadExecutor implements ShardExecutor {
    private final ConditionWaiter toWorker = new ConditionWaiter();
    private final ConditionWaiter toCaller = new ConditionWaiter();
    private final BooleanSupplier idle = this::poll;
    private final Thread thread;
    private volatile @Nullable Runnable job;
    private volatile boolean closed;
    private Runnable afterJob = () -> {};
    private @Nullable Throwable failure;

    ThreadExecutor(String name) {
        thread = Thread.ofPlatform().name(name).daemon().start(this::serve);
    }

    private void serve() {
        BooleanSupplier needed = () -> job != null || closed;
        while (true) {
            toWorker.await(needed);
            Runnable next = job;
            if (next == null) return;
            try {
                next.run();
            } catch (Throwable e) {
                failure = e;
            }
            Runnable ready = afterJob;
            job = null;
            toCaller.ring();
            ready.run();
        }
    }

    @Override
    public void start(Runnable next, Runnable ready) {
        toCaller.await(idle);
        failure = null;
        afterJob = ready;
        job = next;
        toWorker.ring();
    }

    @Override
    public boolean poll() {
        return job == null;
    }

    @Override
    public void finish() {
        toCaller.await(idle);
        Throwable thrown = failure;
        failure = null;
        if (thrown != null) throw Failures.unchecked(thrown);
    }

    @Override
    public void close() {
        closed = true;
        toWorker.ring();
        Threads.joinAll(List.of(thread));
    }
}
