package dev.canter.trainer.workers;

import dev.canter.common.internal.Failures;
import dev.canter.common.internal.Threads;
import dev.canter.env.EnvException;
import dev.canter.env.EnvState;
import dev.canter.env.TrainingState;
import dev.canter.transport.SharedChannel;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A shard in a worker process. This class makes the {@link WorkerSupervisor} safe to use from the trainer's threads.
 *
 * <p>The thread that completes a step also notices a dead or overdue process and replaces it. Normally that is the
 * caller of {@link #await} or {@link #poll}. If a listener is set, as VER does, a thread of this worker's own completes
 * each step and then calls the listener.
 */
final class ProcessWorker extends AbstractShardWorker {
    private final WorkerAssignment assignment;
    private final WorkerSupervisor supervisor;
    private final ReentrantLock lock = new ReentrantLock();
    private final AtomicLong submittedSteps = new AtomicLong();
    private volatile boolean busy = true;
    private volatile boolean closed;
    private volatile Runnable listener = () -> {};
    private volatile @Nullable Thread listenerThread;
    private @Nullable Throwable failure;

    /** Begins to build the shard and its first episodes. {@link #await} waits for that. */
    ProcessWorker(WorkerLauncher launcher, WorkerAssignment assignment, int firstRow, RestartCounter restarts) {
        super(assignment.spec(), firstRow, assignment.shard().rows());
        this.assignment = assignment;
        supervisor = new WorkerSupervisor(launcher, assignment, restarts);
    }

    @Override
    public void submit() {
        lock.lock();
        try {
            requireHealthy();
            busy = true;
            // The reply wakes the listener thread, which reads this count, so it must grow before the request.
            submittedSteps.incrementAndGet();
            supervisor.beginStep(actions());
        } finally {
            lock.unlock();
        }
    }

    @Override
    public void onFinish(Runnable next) {
        listener = next;
        if (listenerThread != null) return;
        long earlierSteps = submittedSteps.get();
        listenerThread = Thread.ofPlatform()
                .name("canter-env-" + assignment.number())
                .daemon()
                .start(() -> completeStepsAfter(earlierSteps));
    }

    /** Without a listener, this blocks while a lost process is replaced. */
    @Override
    public boolean poll() {
        if (busy && listenerThread == null && supervisor.isReady()) complete(submittedSteps.get());
        return !busy;
    }

    @Override
    public EnvState await() {
        if (busy) complete(submittedSteps.get());
        requireHealthy();
        return supervisor.mirror().state();
    }

    @Override
    public void resetToEpisode(int row, long episode) {
        call(() -> supervisor.resetToEpisode(row, episode));
    }

    @Override
    public TrainingState exportState() {
        return call(supervisor::exportState);
    }

    @Override
    public void importState(TrainingState state) {
        call(() -> supervisor.importState(state));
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
        supervisor.cancelWait(); // another thread may hold the lock while it waits for a hung process
        lock.lock();
        try {
            supervisor.close();
        } finally {
            lock.unlock();
            Thread thread = listenerThread;
            if (thread != null) Threads.joinAll(List.of(thread));
        }
    }

    /** The loop of the listener thread. */
    private void completeStepsAfter(long earlierSteps) {
        long completed = earlierSteps;
        while (!closed) {
            if (awaitSubmissionAfter(completed)) {
                complete(++completed);
                listener.run();
            }
        }
    }

    /** Sleeps until the process replies, and not until a step is submitted, so that a step wakes this thread once. */
    private boolean awaitSubmissionAfter(long step) {
        SharedChannel channel = supervisor.channel();
        try {
            int seen = channel.offerCount();
            if (submittedSteps.get() == step) channel.awaitOffer(seen);
        } catch (IllegalStateException unmapped) {
            // The process is being replaced, or has failed and will not be.
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(10));
        }
        return submittedSteps.get() > step;
    }

    /** Waits for the result of this step, unless another thread has already taken it. */
    private void complete(long step) {
        lock.lock();
        try {
            if (!busy || submittedSteps.get() != step) return;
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
        if (closed) throw new IllegalStateException(assignment + " is closed");
        if (failure != null) throw Failures.unchecked(failure);
    }
}
