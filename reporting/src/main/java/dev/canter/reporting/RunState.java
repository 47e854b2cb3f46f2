package dev.canter.reporting;

import java.util.Locale;

/** Whether a run is still going, or how it ended. */
public enum RunState {
    RUNNING,
    /** The run has used its budget of steps or updates, or a {@code stopWhen} condition ended it. */
    FINISHED,
    /** The run was asked to stop and saved its state. Starting it again resumes it. */
    STOPPED,
    /** The run has stopped, and SLURM will start it again. */
    REQUEUED,
    FAILED,
    /** The process ended without recording an outcome, as after SIGKILL. */
    DIED;

    /** The name in lower case, as files and messages spell it. */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
