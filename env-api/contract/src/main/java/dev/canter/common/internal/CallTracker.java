package dev.canter.common.internal;

import java.util.Locale;
import java.util.ServiceLoader;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/**
 * Is told which call of a simulator a thread is in, so that the trainer can detect a hang and name its row. The trainer
 * provides a subclass that records this; without the trainer, nothing is recorded.
 */
public class CallTracker {
    /** The service that keeps a tracker for each thread. */
    public interface Provider {
        CallTracker current();
    }

    /** The kinds of call. */
    public enum Call {
        START,
        RESET,
        STEP,
        SAVE,
        LOAD,
        DIAGNOSTICS,
        CLOSE;

        @Override
        public String toString() {
            return this == START ? "start" : name().toLowerCase(Locale.ROOT) + "()";
        }
    }

    private static final CallTracker NONE = new CallTracker();
    private static final Provider PROVIDER = ServiceLoader.load(Provider.class, Provider.class.getClassLoader())
            .findFirst()
            .orElse(() -> NONE);

    /** The tracker of the calling thread. Only that thread may change it. */
    public static CallTracker current() {
        return PROVIDER.current();
    }

    /** Begins a call for some global rows. Returns the call that it is nested in, if any, for {@link #leave}. */
    public @Nullable Call enter(Call call, int firstRow, int rows, long step) {
        return null;
    }

    /** The current call has moved on to another phase, such as from a step to its automatic reset. */
    public void moveTo(Call phase, int firstRow, int rows) {}

    /** The current call now serves one global row, which restarts the time that is measured. */
    public void moveTo(int globalRow) {}

    public void leave(@Nullable Call outer) {}

    /** The simulator's code runs on {@code other}, while this thread only waits. Null undoes that. */
    public void waitFor(@Nullable Thread other) {}

    /** Whether the run has failed, and no longer waits for this thread. */
    public boolean isCancelled() {
        return false;
    }

    /** Stops a thread that comes back from a hang after its run has already failed. */
    public final void throwIfCancelled() {
        if (isCancelled()) throw new CancellationException("the run has failed");
    }
}
