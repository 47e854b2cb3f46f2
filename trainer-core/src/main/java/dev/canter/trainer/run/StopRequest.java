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

/** A wish that a run save and stop after the update under way. Any thread may make one. */
public final class StopRequest {
    private static final long FILE_POLL_NANOS = 50_000_000;
    private static final StopCause INTERRUPT = new StopCause("an interrupt");

    private volatile @Nullable StopCause cause;
    private volatile long nextFileCheck = System.nanoTime();
    private boolean interrupted;

    /** The first cause counts, but a requeue gives way to any other: a cancelled job must not come back. */
    public synchronized void request(StopCause why) {
        StopCause earlier = cause;
        if (earlier == null || (earlier.asksForRequeue() && !why.asksForRequeue())) cause = why;
    }

    public boolean isMade() {
        return cause != null;
    }

    public Optional<StopCause> cause() {
        return Optional.ofNullable(cause);
    }

    /** For the training thread: looks for the stop file, which it removes, and for an interrupt. */
    public boolean poll(Path stopFile) {
        holdInterrupt();
        lookFor(stopFile);
        return isMade();
    }

    /** Polls on behalf of the calling thread, for the threads that share a long piece of its work. */
    public BooleanSupplier lookout(Path stopFile) {
        BooleanSupplier callerIsInterrupted = SimulatorWatch.interruptCheck();
        return () -> {
            if (callerIsInterrupted.getAsBoolean()) request(INTERRUPT);
            lookFor(stopFile);
            return isMade();
        };
    }

    private void lookFor(Path stopFile) {
        long now = System.nanoTime();
        if (now - nextFileCheck < 0) return;
        nextFileCheck = now + FILE_POLL_NANOS;
        if (!Files.exists(stopFile)) return;
        request(new StopCause("the stop file"));
        try {
            OutputFiles.delete(stopFile, Replaceable.IN_LOCKED_FOLDER);
        } catch (IOException _) {
            // One that cannot be removed must not cost the save; the next start names it.
        }
    }

    /**
     * Takes the thread's interrupt for a request, and clears it until {@link #restoreInterrupt}: it would close the
     * file being saved.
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
