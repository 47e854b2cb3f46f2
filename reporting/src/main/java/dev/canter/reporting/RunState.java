package dev.canter.reporting;

import java.util.Locale;

/** How a run stands. */
public enum RunState {
    RUNNING,
    /** Its budget is spent, or a caller's rule ended it. */
    FINISHED,
    /** It saved when it was asked to stop, and goes on when it is started again. */
    STOPPED,
    /** It has stopped, and SLURM will start it again. */
    REQUEUED,
    FAILED,
    /** Its process ended without a word, as after SIGKILL. */
    DIED;

    /** In lower case, as files and messages spell it. */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
