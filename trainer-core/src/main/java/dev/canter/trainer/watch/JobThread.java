package dev.canter.trainer.watch;

import dev.canter.common.internal.ConditionWaiter;
import dev.canter.common.internal.Failures;
import dev.canter.common.internal.Threads;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * A thread that runs the simulator calls of one caller, one job at a time. Unlike an executor, it allocates nothing for
 * a job, and it stays awake for a moment after each, because a core that has slept is slow to resume.
 */
public final class JobThread implements AutoCloseable {
    private final ConditionWaiter jobWaiter;
    private final ConditionWaiter idleWaiter = new ConditionWaiter();
    private final BooleanSupplier idle = this::isIdle;
    private final Thread thread;
    private volatile @Nullable Runnable job;
    private volatile boolean closed;
    private Runnable afterJob = () -> {};
    private @Nullable Throwable failure;

    /** The thread waits for jobs with {@code jobWaiter}, which decides how long it stays awake. */
    public JobThread(String name, ConditionWaiter jobWaiter) {
        this.jobWaiter = jobWaiter;
        thread = Thread.ofPlatform().name(name).daemon().start(this::serve);
    }

    private void serve() {
        BooleanSupplier needed = () -> job != null || closed;
        while (true) {
            jobWaiter.await(needed);
            Runnable next = job;
            if (next == null) return;
            try {
                next.run();
            } catch (Throwable e) {
                failure = e;
            }
            Runnable listener = afterJob;
            job = null;
            idleWaiter.signal();
            listener.run();
        }
    }

    /** Waits for the previous job to end, and starts {@code next}. The thread runs {@code listener} after it. */
    public void start(Runnable next, Runnable listener) {
        idleWaiter.await(idle);
        failure = null;
        afterJob = listener;
        job = next;
        jobWaiter.signal();
    }

    public boolean isIdle() {
        return job == null;
    }

    /** Waits for the current job, if there is one, and throws what it threw. */
    public void finish() {
        idleWaiter.await(idle);
        Throwable thrown = failure;
        failure = null;
        if (thrown != null) throw Failures.unchecked(thrown);
    }

    Thread thread() {
        return thread;
    }

    /** Lets the thread end after its job, without waiting for that: the job may never return. */
    void abandon() {
        closed = true;
        jobWaiter.signal();
    }

    /** Waits for the thread to end. */
    @Override
    public void close() {
        abandon();
        Threads.joinAll(List.of(thread));
    }
}
