package dev.canter.trainer.run;

import dev.canter.transport.ranks.LaunchException;
import dev.canter.transport.ranks.SlurmJob;
import java.util.Optional;
import java.util.function.Consumer;

/** Puts a SLURM job that is out of time back in the queue. */
public final class SlurmRequeue {
    private SlurmRequeue() {}

    /** Whether this process runs in a SLURM job that this cause requeues. */
    public static boolean follows(StopCause cause) {
        return job(cause).isPresent();
    }

    /** Requeues the job if the cause asks for it, and returns whether it did. SLURM then ends this process. */
    public static boolean requeue(StopCause cause, Consumer<String> notes) {
        Optional<SlurmJob> job = job(cause);
        if (job.isEmpty()) return false;
        notes.accept("Requeueing job " + job.get().id());
        try {
            job.get().requeue();
            return true;
        } catch (LaunchException e) {
            notes.accept("The job was not requeued, so submit it again: " + e.getMessage());
            return false;
        }
    }

    private static Optional<SlurmJob> job(StopCause cause) {
        return cause.asksForRequeue() ? SlurmJob.detect(System.getenv()) : Optional.empty();
    }
}
