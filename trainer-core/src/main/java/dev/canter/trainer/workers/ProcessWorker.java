package dev.canter.trainer.workers;

import dev.canter.common.internal.Failures;
import dev.canter.common.internal.Threads;
import dev.canter.env.EnvException;
import dev.canter.env.EnvState;
import dev.canter.env.TrainingState;
import dev.canter.env.space.Actions;
import dev.canter.trainer.spi.ShardWorker;
import dev.canter.transport.Channel;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A shard in a JVM of its own. Whoever waits for a step also notices deaths and deadlines and replaces the worker: the
 * caller of {@link #await}, or with a listener a thread that does nothing else.
 */
public final class ProcessWorker implements ShardWorker {
    private final WorkerAssignment post;
    private final Actions actions;
    private final WorkerSupervisor supervisor;
    private final ReentrantLock lock = new ReentrantLock();
    private final AtomicLong submitted = new AtomicLong();
    private volatile boolean busy = true;
    private volatile boolean closed;
    private volatile Runnable listener = () -> {};
    private volatile @Nullable Thread watcher;
    private @Nullable Throwable failure;

    /** Begins to build the shard and its first episodes; {@link #await} waits for that. */
    public ProcessWorker(WorkerLauncher plan, WorkerAssignment post, RestartCounter restarts) {
        this.post = post;
        actions = new Actions(post.spec().actions(), post.shard().rows());
        supervisor = new WorkerSupervisor(plan, post, restarts);
    }

    @Override
    public int firstRow() {
        return post.firstRow();
    }

    @Override
    public int rows() {
        return actions.rows();
    }

    @Override
    public Actions actions() {
        return actions;
    }

    @Override
    public void submit() {
        lock.lock();
        try {
            requireHealthy();
            busy = true;
            submitted.incrementAndGet(); // first, as the reply is what wakes the watcher
            supervisor.beginStep(actions);
        } finally {
            lock.unlock();
        }
    }

    @Override
    public void onFinish(Runnable next) {
        listener = next;
        if (watcher != null) return;
        long before = submitted.get();
        watcher =
                Thread.ofPlatform().name("canter-env-" + post.number()).daemon().start(() -> watch(before));
    }

    /** Without a listener, a worker that turns out to be lost is replaced here. */
    @Override
    public boolean poll() {
        if (busy && watcher == null && supervisor.isSettled()) settle(submitted.get());
        return !busy;
    }

    @Override
    public EnvState await() {
        if (busy) settle(submitted.get());
        requireHealthy();
        return supervisor.mirror().state();
    }

    @Override
    public void resetToEpisode(int row, long episode) {
        run(() -> supervisor.resetToEpisode(row, episode));
    }

    @Override
    public TrainingState exportState() {
        return call(supervisor::exportState);
    }

    @Override
    public void importState(TrainingState state) {
        run(() -> supervisor.importState(state));
    }

    @Override
    public Map<String, Double> timings() {
        return supervisor.mirror().timings().asMap();
    }

    @Override
    public Map<String, Object> diagnostics() {
        return call(supervisor::diagnostics);
    }

    @Override
    public void close() {
        if (closed) return;
        closed = true;
        supervisor.abandon();
        lock.lock();
        try {
            supervisor.close();
        } finally {
            lock.unlock();
            joinWatcher();
        }
    }

    /** Sleeps on the worker's replies rather than on submissions, so that a step wakes it only once. */
    private void watch(long before) {
        long told = before;
        while (!closed) {
            if (awaitSubmission(told)) {
                settle(++told);
                listener.run();
            }
        }
    }

    private boolean awaitSubmission(long told) {
        Channel channel = supervisor.channel();
        try {
            int seen = channel.news();
            if (submitted.get() == told) channel.awaitNews(seen);
        } catch (IllegalStateException unmapped) {
            // The worker is being replaced, or has failed for good.
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(10));
        }
        return submitted.get() > told;
    }

    private void settle(long step) {
        lock.lock();
        try {
            if (!busy || submitted.get() != step) return;
            try {
                supervisor.finish();
            } catch (RuntimeException | Error e) {
                failure = e;
            }
            busy = false;
        } finally {
            lock.unlock();
        }
    }

    private void run(Runnable action) {
        call(() -> {
            action.run();
            return this;
        });
    }

    private <T> T call(Supplier<T> action) {
        await();
        lock.lock();
        try {
            return action.get();
        } catch (EnvException e) {
            failure = e;
            throw e;
        } finally {
            lock.unlock();
        }
    }

    private void requireHealthy() {
        if (closed) throw new IllegalStateException(post + " is closed");
        if (failure != null) throw Failures.unchecked(failure);
    }

    private void joinWatcher() {
        Thread thread = watcher;
        if (thread != null) Threads.joinAll(List.of(thread));
    }
}
