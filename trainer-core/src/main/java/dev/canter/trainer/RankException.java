package dev.canter.trainer;

import dev.canter.trainer.ranks.StartupBarrier;
import dev.canter.transport.ranks.RankFailure;

/** Another rank has ended the run. The last checkpoint is good. */
public final class RankException extends RuntimeException {
    /** What the other rank did. */
    public enum Reason {
        /** It died, froze, never started or fell out of step. */
        LOST,
        /** It met an error, which it has thrown itself. */
        FAILED,
        /** It found bad input, which rank 0 has thrown. */
        REFUSED
    }

    private final Reason reason;
    private final boolean reportedByLeader;

    private RankException(Reason reason, boolean reportedByLeader, RuntimeException cause) {
        super(cause.getMessage(), cause);
        this.reason = reason;
        this.reportedByLeader = reportedByLeader;
    }

    static RankException of(RankFailure failure, boolean onLeader) {
        boolean failed = failure.kind() == RankFailure.Kind.ABORTED;
        return new RankException(failed ? Reason.FAILED : Reason.LOST, failed && !onLeader, failure);
    }

    static RankException of(StartupBarrier.Refusal refusal) {
        return new RankException(Reason.REFUSED, true, refusal);
    }

    public Reason reason() {
        return reason;
    }

    /** Whether rank 0 throws the same failure, so that a program need not print it once for each rank. */
    public boolean isEcho() {
        return reportedByLeader;
    }
}
