package dev.canter.trainer.run;

import dev.canter.common.files.OutputFiles;
import dev.canter.common.files.Replaceable;
import dev.canter.trainer.watch.SimulatorWatch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Asks a run to save and stop after the current update. It comes from a signal, the STOP file, an interrupt or a call
 * on any thread.
 */
public final class StopRequest {
    private static final long FILE_POLL_NANOS = 50_000_000;
    private static final StopCause INTERRUPT = new StopCause("an interrupt", 0);

    private volatile @Nullable StopCause cause;
    private volatile long nextFileCheck = System.nanoTime();
    private boolean interrupted;

    /** The first cause counts, except that any other replaces a requeue, since a cancelled job must not start again. */
    public synchronized void request(StopCause why) {
        StopCause earlier = cause;
        if (earlier == null || (earlier.asksForRequeue() && !why.asksForRequeue())) cause = why;
    }

    public boolean isRequested() {
        return cause != null;
    }

    public Optional<StopCause> cause() {
        return Optional.ofNullable(cause);
    }

    /** For the training thread: looks for the stop file, which it removes, and for an interrupt. */
    public boolean poll(Path stopFile) {
        holdInterrupt();
        checkStopFile(stopFile);
        return isRequested();
    }

    /** The same as {@link #poll}, for the threads that run an evaluation while the training thread waits for them. */
    public BooleanSupplier pollerFor(Path stopFile) {
        BooleanSupplier callerIsInterrupted = SimulatorWatch.interruptCheck();
        return () -> {
            if (callerIsInterrupted.getAsBoolean()) request(INTERRUPT);
            checkStopFile(stopFile);
            return isRequested();
        };
    }

    private void checkStopFile(Path stopFile) {
        long now = System.nanoTime();
        if (now - nextFileCheck < 0) return;
        nextFileCheck = now + FILE_POLL_NANOS;
        if (!Files.exists(stopFile)) return;
        request(new StopCause("the stop file", 0));
        try {
            OutputFiles.delete(stopFile, Replaceable.IN_LOCKED_FOLDER);
        } catch (IOException _) {
            // A file that cannot be removed must not prevent the save. The next start reports it.
        }
    }

    /**
     * Turns an interrupt of this thread into a request, and clears the flag until {@link #restoreInterrupt}, since it
     * would close the channels that the run reads and writes.
     */
    public void holdInterrupt() {
        if (!Thread.interrupted()) return;
        interrupted = true;
        request(INTERRUPT);
    }

    public void restoreInterrupt() {
        if (interrupted) Thread.currentThread().interrupt();
    }
}
