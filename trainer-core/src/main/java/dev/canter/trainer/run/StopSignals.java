package dev.canter.trainer.run;

import dev.canter.trainer.workers.OsSignal;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.Consumer;

/**
 * Turns SIGINT, SIGTERM and SIGUSR1 into requests to stop, until closed. A second SIGINT or SIGTERM, later, ends the
 * JVM as usual.
 */
public final class StopSignals implements AutoCloseable {
    /** Supervisors often signal a process and then its group; that is one request. */
    private static final long SAME_REQUEST_NANOS = 1_000_000_000;

    private final StopRequest stop;
    private final List<Runnable> restorers = new ArrayList<>();
    private Consumer<String> notes = _ -> {};
    private OptionalLong firstAt = OptionalLong.empty();

    public StopSignals(StopRequest stop) {
        this.stop = stop;
    }

    public synchronized void install() {
        for (OsSignal signal : OsSignal.STOPPING) restorers.add(signal.handle(() -> receive(signal)));
    }

    /** Sets where the arrival of a signal is reported. */
    public synchronized void reportTo(Consumer<String> sink) {
        notes = sink;
    }

    private synchronized void receive(OsSignal signal) {
        var cause = new StopCause(signal.toString(), signal.number());
        if (cause.asksForRequeue()) {
            stop.request(cause);
            notes.accept(signal + ": saving after this update");
        } else if (firstAt.isEmpty()) {
            firstAt = OptionalLong.of(System.nanoTime());
            stop.request(cause);
            notes.accept(signal + ": saving after this update. Send it again to quit at once and keep the last save");
        } else if (System.nanoTime() - firstAt.getAsLong() > SAME_REQUEST_NANOS) {
            // A hung simulator must not make the process unkillable; the checkpoints survive a kill at any moment.
            Runtime.getRuntime().halt(128 + signal.number());
        }
    }

    @Override
    public synchronized void close() {
        restorers.forEach(Runnable::run);
        restorers.clear();
    }
}
