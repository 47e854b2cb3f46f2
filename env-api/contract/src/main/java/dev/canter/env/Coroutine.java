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
 * Runs a simulator's loop on a thread that takes turns with its caller. Passing the turn publishes all that was written
 * during it. What the loop throws is thrown to the caller as it is, checked or not.
 */
final class Coroutine {
    /** A loop that swallows the signal gets it this often, in case it runs out by itself. Then it is put to sleep. */
    private static final int MAX_SIGNALS = 1_000;

    interface Loop {
        void run() throws Exception;
    }

    /** An error, so that {@code catch (Exception e)} lets it pass. */
    private static final class EpisodeEnded extends Error {
        EpisodeEnded() {
            super("the episode was ended from outside; let this error pass", null, true, false);
        }
    }

    private volatile boolean simulatorsTurn = true;
    private volatile boolean unwinding;
    private volatile int signals;

    private final ConditionWaiter callersBell = new ConditionWaiter();
    private final ConditionWaiter simulatorsBell = new ConditionWaiter();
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
            failure = ownFailure(e);
        } finally {
            finished = true;
            passToCaller();
        }
    }

    /** The signal is no failure, even if a framework has wrapped it, but a resource that it failed to close is. */
    private static @Nullable Throwable ownFailure(Throwable thrown) {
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

    /** Runs the loop until it pauses, which gives true, or returns. */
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
        callersBell.await(callerMayRun);
        tracker.waitFor(null);
        throwFailure();
        return !finished;
    }

    /** Called by the loop, to wait until it is resumed. */
    void pause() {
        passToCaller();
        simulatorsBell.await(simulatorMayRun);
        requireWanted();
    }

    /** Called by the loop, and throws if it is to unwind. */
    @SuppressWarnings("NonAtomicVolatileUpdate") // only the loop writes it
    void requireWanted() {
        if (!unwinding) return;
        signals++;
        while (signals > MAX_SIGNALS) {
            LockSupport.park(this);
            Thread.interrupted();
        }
        throw new EpisodeEnded();
    }

    /** Makes a paused loop throw, and waits for its thread to end. */
    void unwind(Duration patience) {
        unwinding = true;
        passToSimulator();
        boolean ended = awaitEnd(patience);
        if (signals > 1) {
            throw new IllegalStateException("the simulator asked for a decision after its episode had been ended;"
                    + " agent.act() throws an Error to unwind play(), so rethrow it wherever Throwable or Error is"
                    + " caught");
        }
        if (!ended) throw giveUp(patience);
        throwFailure();
    }

    private boolean awaitEnd(Duration patience) {
        long start = System.nanoTime();
        boolean interrupted = false;
        while (thread.isAlive() && signals <= MAX_SIGNALS && System.nanoTime() - start < patience.toNanos()) {
            try {
                thread.join(10);
            } catch (InterruptedException e) {
                interrupted = true;
            }
        }
        if (interrupted) Thread.currentThread().interrupt();
        return !thread.isAlive();
    }

    private IllegalStateException giveUp(Duration patience) {
        var stuck = new IllegalStateException("play() was still running " + patience.toMillis() + " ms after its"
                + " episode had been ended, at the place in this stack trace; let the Error from agent.act() pass,"
                + " and keep finally blocks short");
        stuck.setStackTrace(thread.getStackTrace());
        thread.interrupt();
        return stuck;
    }

    private void passToCaller() {
        simulatorsTurn = false;
        callersBell.ring();
    }

    private void passToSimulator() {
        simulatorsTurn = true;
        simulatorsBell.ring();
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
