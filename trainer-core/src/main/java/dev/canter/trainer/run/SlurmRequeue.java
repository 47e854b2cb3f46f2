package dev.canter.trainer.run;

import dev.canter.transport.ranks.LaunchException;
import dev.canter.transport.ranks.SlurmJob;
import java.util.Optional;
import java.util.function.Consumer;

/** Puts a SLURM job that is out of time back in the queue. */
public final class SlurmRequeue {
    private SlurmRequeue() {}

    /** Whether this process is in a job that this cause puts back. */
    public static boolean follows(StopCause cause) {
        return job(cause).isPresent();
    }

    /** Comes last of all, as SLURM then ends the job. Returns whether it was requeued. */
    public static boolean after(StopCause cause, Consumer<String> notes) {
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
