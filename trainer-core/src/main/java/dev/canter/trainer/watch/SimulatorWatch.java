package dev.canter.trainer.watch;

import dev.canter.common.internal.CallTracker;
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
 * Turns a simulator that hangs, or that calls {@code System.exit}, into an exception on the thread that opened the
 * watch. Neither call ever returns, so that thread must not be in it: it hands all work with simulators to a second
 * thread, and looks at the calls under way while it waits.
 *
 * <p>The static methods use the innermost watch that the calling thread has open. Without one, they run the work as it
 * is.
 */
public final class SimulatorWatch implements AutoCloseable {
    /** Closes without a checked exception. */
    public interface Closer extends AutoCloseable {
        @Override
        void close();
    }

    private static final Duration LOOK_EVERY = Duration.ofMillis(100);

    /** After a failure, the time for the threads that can still move to leave their work. */
    private static final Duration UNWINDING = Duration.ofSeconds(1);

    /** After a failure, the time for each round of closing, which may wait for a thread that never ends. */
    private static final Duration CLOSING = Duration.ofSeconds(2);

    /** How long an exit is held up, for the update under way to end and be saved. */
    private static final Duration EXITING = Duration.ofSeconds(60);

    private static final ThreadLocal<@Nullable SimulatorWatch> CURRENT = new ThreadLocal<>();
    private static final Set<SimulatorWatch> OPEN = ConcurrentHashMap.newKeySet();

    private final Thread owner = Thread.currentThread();
    private final @Nullable SimulatorWatch outer = CURRENT.get();
    private final CallTracker.Group trackers = new CallTracker.Group();
    private final JobThread jobs = new JobThread("canter-compute-0");
    private final CountDownLatch closed = new CountDownLatch(1);
    private final ExitHook hook;

    private Consumer<String> warnings;
    private @Nullable HangDetector detector;
    private long lookedAt = System.nanoTime();
    private boolean failureThrown;

    private volatile @Nullable RuntimeException failure;
    private volatile boolean updating;
    private volatile boolean interrupted;

    private SimulatorWatch(Consumer<String> warnings) {
        this.warnings = warnings;
        // An exit from any other thread is the host program's own business.
        hook = ExitHook.install(exit -> {
            if (trackers.includes(exit.tracker())) failAndAwaitClose(exit);
        });
    }

    /** Watches the calling thread's work, and all threads that it starts, once {@link #setTimeouts} has been called. */
    public static SimulatorWatch open(Consumer<String> warnings) {
        var watch = new SimulatorWatch(warnings);
        CURRENT.set(watch);
        OPEN.add(watch);
        return watch;
    }

    /** With no timeout at all, work stays on the calling thread. */
    public static void setTimeouts(EnvConfig settings) {
        SimulatorWatch watch = owned();
        if (watch != null) watch.detector = new HangDetector(settings);
    }

    /** Where to say from now on that a call is overdue. */
    public void tell(Consumer<String> sink) {
        warnings = sink;
    }

    /** Runs work that may call a simulator. Once one has hung or exited, this and every later call throw. */
    public static <T> T call(Supplier<T> work) {
        SimulatorWatch watch = owned();
        return watch == null ? work.get() : watch.handOver(work);
    }

    /** As {@link #call}. */
    public static void run(Runnable work) {
        var _ = call(() -> {
            work.run();
            return true;
        });
    }

    /** Within {@link #call}, runs work that changes the agent. It is not begun after a failure, nor left half done. */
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

    /** Closes what holds simulators or their threads, last first. After a failure it waits only briefly for them. */
    public static void closeAll(List<? extends AutoCloseable> resources) {
        SimulatorWatch watch = owned();
        if (watch == null) {
            Failures.closeAll(resources);
            return;
        }
        if (watch.failure == null) {
            run(() -> Failures.closeAll(resources));
        } else {
            watch.closeBriefly(resources);
        }
        if (!watch.failureThrown) watch.throwIfFailed();
    }

    private void closeBriefly(List<? extends AutoCloseable> resources) {
        long end = System.nanoTime() + CLOSING.toNanos();
        List<Future<Boolean>> closings =
                resources.stream().map(SimulatorWatch::closeInBackground).toList();
        for (Future<?> closing : closings) await(closing, Duration.ofNanos(end - System.nanoTime()));
        restoreInterrupt();
    }

    /** Has {@link #closeAll} close {@code resource}, once however often it is asked. */
    public static Closer closer(AutoCloseable resource) {
        var open = new AtomicBoolean(true);
        return () -> {
            if (open.getAndSet(false)) closeAll(List.of(resource));
        };
    }

    /** Tells any thread whether the calling one is interrupted, which its own flag does not show during a call. */
    public static BooleanSupplier interruptCheck() {
        Thread caller = Thread.currentThread();
        SimulatorWatch watch = owned();
        return () -> caller.isInterrupted() || (watch != null && watch.interrupted);
    }

    /** Fails every open watch, for a program in which no exit is legitimate. Returns whether any has closed since. */
    public static boolean failAll(ExitCall exit) {
        boolean any = false;
        for (SimulatorWatch watch : List.copyOf(OPEN)) any |= watch.failAndAwaitClose(exit);
        return any;
    }

    /** Has the work under way given up, and {@code cause} thrown in its place. Any thread may; the first counts. */
    public synchronized void fail(RuntimeException cause) {
        if (failure == null) failure = cause;
        trackers.cancel();
    }

    private static @Nullable SimulatorWatch owned() {
        SimulatorWatch watch = CURRENT.get();
        return watch != null && watch.owner.equals(Thread.currentThread()) ? watch : null;
    }

    private synchronized void beginUpdate() {
        if (failure != null) throw failure;
        updating = true;
    }

    private <T> T handOver(Supplier<T> work) {
        throwIfFailed();
        if (detector == null || !detector.isOn()) return work.get();
        var job = new FutureTask<>(() -> onJobThread(work));
        jobs.start(job);
        try {
            do {
                look(detector);
            } while (!await(job, LOOK_EVERY) && (failure == null || updating));
            // A job that ends well has made a whole update, which is worth saving; the next call throws.
            if (await(job, UNWINDING) && job.state() == Future.State.SUCCESS) return job.resultNow();
            throwIfFailed();
            throw Failures.unchecked(job.exceptionNow());
        } finally {
            restoreInterrupt();
        }
    }

    private <T> T onJobThread(Supplier<T> work) {
        CURRENT.set(this);
        try {
            return work.get();
        } finally {
            // An interrupt of the thread that trains asks the run to stop, so the owner must see it.
            if (Thread.interrupted() && failure == null) interrupted = true;
        }
    }

    private void look(HangDetector hangs) {
        long elapsed = System.nanoTime() - lookedAt;
        if (failure != null || elapsed < LOOK_EVERY.toNanos()) return;
        lookedAt += elapsed;
        hangs.look(trackers.members(), elapsed / 1e9, warnings).ifPresent(hang -> {
            fail(hang.failure());
            hang.thread().interrupt();
        });
    }

    /** Returns whether the job has ended. An interrupt is passed on to the work, and kept for later. */
    private boolean await(Future<?> job, Duration patience) {
        long end = System.nanoTime() + patience.toNanos();
        while (true) {
            try {
                job.get(end - System.nanoTime(), TimeUnit.NANOSECONDS);
                return true;
            } catch (ExecutionException | TimeoutException _) {
                return job.isDone();
            } catch (InterruptedException _) {
                interrupted = true;
                jobs.thread().interrupt();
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

    /** What it throws is dropped, as it only follows from the failure that is being reported. */
    private static Future<Boolean> closeInBackground(AutoCloseable resource) {
        var closing = new FutureTask<>(() -> {
            resource.close();
            return true;
        });
        Thread.ofPlatform().name("canter-close").daemon().start(closing);
        return closing;
    }

    private boolean failAndAwaitClose(ExitCall exit) {
        if (exit.thread().equals(owner)) return false;
        fail(exit.asFailure(trackers.members().stream()
                .flatMap(member -> member.position().stream())
                .filter(position -> position.thread().equals(exit.thread()))
                .findFirst()));
        if (exit.thread().equals(jobs.thread())) updating = false;
        try {
            return closed.await(EXITING.toNanos(), TimeUnit.NANOSECONDS);
        } catch (InterruptedException _) {
            return false;
        }
    }

    /** Throws a failure that came after the last call. */
    @Override
    public void close() {
        hook.close();
        if (failure == null) {
            jobs.close();
        } else {
            jobs.abandon();
        }
        trackers.close();
        CURRENT.set(outer);
        OPEN.remove(this);
        closed.countDown();
        if (!failureThrown) throwIfFailed();
    }
}
