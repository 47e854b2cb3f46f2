package dev.canter.env;

import dev.canter.common.internal.CallTracker;
import dev.canter.common.internal.ConditionWaiter;
import dev.canter.common.internal.Threads;
import java.time.Duration;
import java.util.Arrays;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Runs the loop of a {@link CallbackEnv} on its own thread, which takes turns with the caller's: only one of the two
 * runs at a time, and each sees all that the other wrote. The loop's exceptions reach the caller unwrapped.
 */
final class Coroutine {
    /** How often {@link EpisodeEnded} is thrown at a loop that keeps catching it, before its thread is parked. */
    private static final int MAX_UNWIND_ATTEMPTS = 1_000;

    interface Loop {
        void run() throws Exception;
    }

    /** Thrown inside the loop to end it. It is an error so that {@code catch (Exception e)} lets it pass. */
    private static final class EpisodeEnded extends Error {
        EpisodeEnded() {
            super("the episode was ended from outside; let this error pass", null, true, false);
        }
    }

    private volatile boolean simulatorsTurn = true;
    private volatile boolean unwinding;
    private volatile int unwindAttempts;

    private final ConditionWaiter callerWaiter = new ConditionWaiter();
    private final ConditionWaiter simulatorWaiter = new ConditionWaiter();
    private final BooleanSupplier callerMayRun = () -> !simulatorsTurn;
    private final BooleanSupplier simulatorMayRun = () -> simulatorsTurn;
    private final Thread thread;
    private boolean finished;
    private @Nullable Throwable failure;

    Coroutine(String name, Loop loop) {
        thread = Threads.daemon(name, () -> run(loop));
    }

    private void run(Loop loop) {
        try {
            loop.run();
        } catch (Throwable e) {
            failure = realFailure(e);
        } finally {
            finished = true;
            passToCaller();
        }
    }

    /** {@link EpisodeEnded} is no failure, even when wrapped, but an exception that is suppressed in it is. */
    private static @Nullable Throwable realFailure(Throwable thrown) {
        Set<Throwable> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        for (Throwable cause = thrown; cause != null && seen.add(cause); cause = cause.getCause()) {
            if (cause instanceof EpisodeEnded) {
                return seen.stream()
                        .flatMap(link -> Arrays.stream(link.getSuppressed()))
                        .findFirst()
                        .orElse(null);
            }
        }
        return thrown;
    }

    /** Runs the loop until it pauses or returns. Returns true if it paused. */
    boolean start() {
        thread.start();
        return awaitPause();
    }

    /** Like {@link #start}, from the last pause. */
    boolean resume() {
        if (finished) throw new IllegalStateException("the episode is over; call reset() first");
        passToSimulator();
        return awaitPause();
    }

    private boolean awaitPause() {
        CallTracker tracker = CallTracker.current();
        tracker.waitFor(thread);
        callerWaiter.await(callerMayRun);
        tracker.waitFor(null);
        throwFailure();
        return !finished;
    }

    /** Called by the loop, to wait until it is resumed. */
    void pause() {
        passToCaller();
        simulatorWaiter.await(simulatorMayRun);
        throwIfUnwinding();
    }

    /** Called by the loop. Throws {@link EpisodeEnded} once {@link #unwind} has been called. */
    @SuppressWarnings("NonAtomicVolatileUpdate") // only the loop writes it
    void throwIfUnwinding() {
        if (!unwinding) return;
        unwindAttempts++;
        while (unwindAttempts > MAX_UNWIND_ATTEMPTS) {
            LockSupport.park(this);
            Thread.interrupted();
        }
        throw new EpisodeEnded();
    }

    /** Makes a paused loop throw, and waits for its thread to end. */
    void unwind(Duration timeout) {
        unwinding = true;
        passToSimulator();
        boolean ended = awaitEnd(timeout);
        if (unwindAttempts > 1) {
            throw new IllegalStateException("the simulator asked for a decision after its episode had been ended;"
                    + " agent.act() throws an Error to unwind play(), so rethrow it wherever Throwable or Error is"
                    + " caught");
        }
        if (!ended) throw interruptStuckLoop(timeout);
        throwFailure();
    }

    private boolean awaitEnd(Duration timeout) {
        long start = System.nanoTime();
        boolean interrupted = false;
        while (thread.isAlive()
                && unwindAttempts <= MAX_UNWIND_ATTEMPTS
                && System.nanoTime() - start < timeout.toNanos()) {
            try {
                thread.join(10);
            } catch (InterruptedException e) {
                interrupted = true;
            }
        }
        if (interrupted) Thread.currentThread().interrupt();
        return !thread.isAlive();
    }

    private IllegalStateException interruptStuckLoop(Duration timeout) {
        var stuck = new IllegalStateException("play() was still running " + timeout.toMillis() + " ms after its"
                + " episode had been ended, at the place in this stack trace; let the Error from agent.act() pass,"
                + " and keep finally blocks short");
        stuck.setStackTrace(thread.getStackTrace());
        thread.interrupt();
        return stuck;
    }

    private void passToCaller() {
        simulatorsTurn = false;
        callerWaiter.signal();
    }

    private void passToSimulator() {
        simulatorsTurn = true;
        simulatorWaiter.signal();
    }

    private void throwFailure() {
        Throwable thrown = failure;
        if (thrown == null) return;
        failure = null;
        Coroutine.<RuntimeException>throwAs(thrown);
    }

    @SuppressWarnings("unchecked") // a wrapper would come before the simulator's own exception in every message
    private static <T extends Throwable> void throwAs(Throwable thrown) throws T {
        throw (T) thrown;
    }
}
