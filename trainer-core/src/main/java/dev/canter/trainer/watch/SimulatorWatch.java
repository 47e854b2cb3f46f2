package dev.canter.trainer.watch;

import dev.canter.common.internal.ConditionWaiter;
import dev.canter.common.internal.Failures;
import dev.canter.trainer.config.EnvConfig;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Turns a simulator that hangs, or that calls {@code System.exit}, into an exception on the <em>owner</em>: the thread
 * that opened the watch. In both cases the simulator's call never returns, so the owner must not make it. Instead,
 * {@link #call} hands all work that uses a simulator to a second thread, and the owner checks for hung calls while it
 * waits.
 *
 * <p>The static methods use the innermost watch that the calling thread has open. Without one, they simply run the work
 * on the calling thread.
 */
public final class SimulatorWatch implements AutoCloseable {
    /** An {@link AutoCloseable} that throws no checked exception. */
    public interface Closer extends AutoCloseable {
        @Override
        void close();
    }

    private static final Duration SAMPLE_INTERVAL = Duration.ofMillis(100);

    /** How long the job thread stays awake after a job. It is longer than the reporting between two updates. */
    private static final Duration STAY_AWAKE = Duration.ofMillis(2);

    /** After a failure, how long the threads that are not stuck get to leave the cancelled job. */
    private static final Duration CANCEL_TIMEOUT = Duration.ofSeconds(1);

    /** After a failure, how long each {@link #closeAll} may take. Closing may wait for a thread that never ends. */
    private static final Duration CLOSE_TIMEOUT = Duration.ofSeconds(2);

    /** How long {@code System.exit} is delayed, so that the update in progress can finish and be saved. */
    private static final Duration EXIT_DELAY = Duration.ofSeconds(60);

    private static final ThreadLocal<@Nullable SimulatorWatch> CURRENT = new ThreadLocal<>();
    private static final Set<SimulatorWatch> OPEN = ConcurrentHashMap.newKeySet();

    private final Thread owner = Thread.currentThread();
    private final @Nullable SimulatorWatch outer = CURRENT.get();
    private final ThreadCallTracker.Group trackers = new ThreadCallTracker.Group();
    private final JobThread jobThread = new JobThread("canter-compute-0", new ConditionWaiter(STAY_AWAKE));
    private final CountDownLatch closed = new CountDownLatch(1);
    private final ExitHook hook;

    private Consumer<String> warnings;
    private @Nullable HangDetector detector;
    private long sampledAt = System.nanoTime();
    private boolean failureThrown;

    private volatile @Nullable RuntimeException failure;
    private volatile boolean updating;
    private volatile boolean interrupted;

    private SimulatorWatch(Consumer<String> warnings) {
        this.warnings = warnings;
        // Only exits from the run's own threads are failures. The program that embeds Canter may exit on any other.
        hook = ExitHook.install(exit -> {
            if (trackers.includes(exit.tracker())) failAndAwaitClose(exit);
        });
    }

    /**
     * Watches the calling thread and all threads that it starts. Hangs are detected once {@link #setTimeouts} has been
     * called. {@code warnings} receives a line for each call that exceeds its timeout.
     */
    public static SimulatorWatch open(Consumer<String> warnings) {
        var watch = new SimulatorWatch(warnings);
        CURRENT.set(watch);
        OPEN.add(watch);
        return watch;
    }

    /** Sets the timeouts of the current watch. If all are -1, {@link #call} runs its work on the calling thread. */
    public static void setTimeouts(EnvConfig settings) {
        SimulatorWatch watch = owned();
        if (watch != null) watch.detector = new HangDetector(settings);
    }

    /** Sends later warnings about slow calls to {@code sink}. */
    public void reportWarningsTo(Consumer<String> sink) {
        warnings = sink;
    }

    /** Runs work that may call a simulator. Once one has hung or exited, this and every later call throw. */
    public static <T> T call(Supplier<T> work) {
        SimulatorWatch watch = owned();
        return watch == null ? work.get() : watch.callOnJobThread(work);
    }

    /** As {@link #call}. */
    public static void run(Runnable work) {
        var _ = call(() -> {
            work.run();
            return true;
        });
    }

    /**
     * Within {@link #call}, runs an update of the agent. An update is not begun after a failure. If a failure occurs
     * during one, the owner waits for it to end, so that it never saves half-updated weights.
     */
    public static <T> T update(Supplier<T> work) {
        SimulatorWatch watch = CURRENT.get();
        if (watch == null) return work.get();
        watch.beginUpdate();
        try {
            return work.get();
        } finally {
            watch.updating = false;
        }
    }

    /** Closes resources that hold simulators or their threads, last first. After a failure, it waits only briefly. */
    public static void closeAll(List<? extends AutoCloseable> resources) {
        SimulatorWatch watch = owned();
        if (watch == null) {
            Failures.closeAll(resources);
            return;
        }
        if (watch.failure == null) {
            run(() -> Failures.closeAll(resources));
        } else {
            watch.closeWithTimeout(resources);
        }
        if (!watch.failureThrown) watch.throwIfFailed();
    }

    private void closeWithTimeout(List<? extends AutoCloseable> resources) {
        long end = System.nanoTime() + CLOSE_TIMEOUT.toNanos();
        List<Future<Boolean>> closings =
                resources.stream().map(SimulatorWatch::closeInBackground).toList();
        for (Future<?> closing : closings) await(closing, Duration.ofNanos(end - System.nanoTime()));
        restoreInterrupt();
    }

    /** Returns a closer that passes {@code resource} to {@link #closeAll}. Closing it a second time does nothing. */
    public static Closer closer(AutoCloseable resource) {
        var open = new AtomicBoolean(true);
        return () -> {
            if (open.getAndSet(false)) closeAll(List.of(resource));
        };
    }

    /**
     * Returns a check, for use on any thread, of whether the calling thread has been interrupted. That thread's own
     * flag is not enough, as it is cleared while the thread waits in {@link #call}.
     */
    public static BooleanSupplier interruptCheck() {
        Thread caller = Thread.currentThread();
        SimulatorWatch watch = owned();
        return () -> caller.isInterrupted() || (watch != null && watch.interrupted);
    }

    /**
     * Fails every open watch, and waits for each to close. The command line calls this, since there no exit from any
     * thread is legitimate. Returns whether any watch did close.
     */
    public static boolean failAll(ExitCall exit) {
        boolean any = false;
        for (SimulatorWatch watch : List.copyOf(OPEN)) any |= watch.failAndAwaitClose(exit);
        return any;
    }

    /**
     * Cancels the work in progress, and makes the owner throw {@code cause}. Any thread may call it; the first wins.
     */
    public synchronized void fail(RuntimeException cause) {
        if (failure == null) failure = cause;
        trackers.cancel();
    }

    /** The current watch if the calling thread is its owner, and null on the job thread. */
    private static @Nullable SimulatorWatch owned() {
        SimulatorWatch watch = CURRENT.get();
        return watch != null && watch.owner.equals(Thread.currentThread()) ? watch : null;
    }

    private synchronized void beginUpdate() {
        if (failure != null) throw failure;
        updating = true;
    }

    private <T> T callOnJobThread(Supplier<T> work) {
        throwIfFailed();
        if (detector == null || !detector.hasAnyTimeout()) return work.get();
        var job = new FutureTask<>(() -> runJob(work));
        jobThread.start(job, () -> {});
        try {
            do {
                checkForHangs(detector);
            } while (!await(job, SAMPLE_INTERVAL) && (failure == null || updating));
            // A job that succeeds despite a failure has completed an update, which is worth saving. The next call
            // throws.
            if (await(job, CANCEL_TIMEOUT) && job.state() == Future.State.SUCCESS) return job.resultNow();
            throwIfFailed();
            throw Failures.unchecked(job.exceptionNow());
        } finally {
            restoreInterrupt();
        }
    }

    private <T> T runJob(Supplier<T> work) {
        CURRENT.set(this);
        try {
            return work.get();
        } finally {
            // Code that interrupts the job thread means to stop the run, so the interrupt is passed to the owner.
            if (Thread.interrupted() && failure == null) interrupted = true;
        }
    }

    private void checkForHangs(HangDetector hangs) {
        long elapsed = System.nanoTime() - sampledAt;
        if (failure != null || elapsed < SAMPLE_INTERVAL.toNanos()) return;
        sampledAt += elapsed;
        hangs.sample(trackers.members(), elapsed / 1e9, warnings).ifPresent(hang -> {
            fail(hang.failure());
            hang.thread().interrupt();
        });
    }

    /** Returns whether the job has ended. An interrupt is passed to the job thread, and recorded for the owner. */
    private boolean await(Future<?> job, Duration timeout) {
        long end = System.nanoTime() + timeout.toNanos();
        while (true) {
            try {
                job.get(end - System.nanoTime(), TimeUnit.NANOSECONDS);
                return true;
            } catch (ExecutionException | TimeoutException _) {
                return job.isDone();
            } catch (InterruptedException _) {
                interrupted = true;
                jobThread.thread().interrupt();
            }
        }
    }

    private void restoreInterrupt() {
        if (interrupted) owner.interrupt();
        interrupted = false;
    }

    private void throwIfFailed() {
        RuntimeException cause = failure;
        if (cause == null) return;
        failureThrown = true;
        throw cause;
    }

    /** Exceptions from closing are ignored, as they are only consequences of the failure that is being reported. */
    private static Future<Boolean> closeInBackground(AutoCloseable resource) {
        var closing = new FutureTask<>(() -> {
            resource.close();
            return true;
        });
        Thread.ofPlatform().name("canter-close").daemon().start(closing);
        return closing;
    }

    /** Runs in the shutdown hook, and keeps the JVM alive until the owner has handled the failure and closed. */
    private boolean failAndAwaitClose(ExitCall exit) {
        if (exit.thread().equals(owner)) return false;
        fail(exit.asFailure(trackers.members().stream()
                .flatMap(member -> member.position().stream())
                .filter(position -> position.thread().equals(exit.thread()))
                .findFirst()));
        if (exit.thread().equals(jobThread.thread())) updating = false;
        try {
            return closed.await(EXIT_DELAY.toNanos(), TimeUnit.NANOSECONDS);
        } catch (InterruptedException _) {
            return false;
        }
    }

    /** Also throws a failure that occurred after the last call and has not been thrown yet. */
    @Override
    public void close() {
        hook.close();
        if (failure == null) {
            jobThread.close();
        } else {
            jobThread.abandon();
        }
        trackers.close();
        CURRENT.set(outer);
        OPEN.remove(this);
        closed.countDown();
        if (!failureThrown) throwIfFailed();
    }
}
