package dev.canter.trainer.watch;

import dev.canter.common.internal.ConditionWaiter;
import dev.canter.common.internal.Threads;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** One thread that runs job after job. Unlike an executor's, it stays awake over the short gap between two updates. */
final class JobThread {
    /** Outlasts the reporting between two updates, as a core that has slept is slow to return. */
    private static final Duration AWAKE = Duration.ofMillis(2);

    private final ConditionWaiter bell = new ConditionWaiter(AWAKE);
    private final AtomicReference<@Nullable Runnable> next = new AtomicReference<>();
    private final Thread thread;
    private volatile boolean ended;

    JobThread(String name) {
        thread = Thread.ofPlatform().name(name).daemon().unstarted(this::serve);
        thread.start();
    }

    Thread thread() {
        return thread;
    }

    /** The job before must have ended. */
    void start(Runnable job) {
        next.set(job);
        bell.ring();
    }

    private void serve() {
        BooleanSupplier needed = () -> next.get() != null || ended;
        while (!ended) {
            bell.await(needed);
            Runnable job = next.getAndSet(null);
            if (job != null) job.run();
        }
    }

    /** Lets the thread end after its job, if that ever returns. */
    void abandon() {
        ended = true;
        bell.ring();
    }

    void close() {
        abandon();
        Threads.joinAll(List.of(thread));
    }
}
