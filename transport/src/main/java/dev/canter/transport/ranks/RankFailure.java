package dev.canter.transport.ranks;

/** A group of ranks cannot continue. The message names the rank that was lost first, and says what happened to it. */
public final class RankFailure extends RuntimeException {
    /** What happened to the rank. */
    public enum Kind {
        /** It did not join within {@link Deadlines#start}. */
        ABSENT,
        /** Its process has ended, or it has left the group. */
        GONE,
        /** It sent no heartbeat for {@link Deadlines#silence}. */
        SILENT,
        /** It is alive, but kept others waiting for {@link Deadlines#call}. */
        STUCK,
        /** It called {@link RankGroup#abort}. */
        ABORTED,
        /** It made a different collective call than the others, or could not communicate with them. */
        OUT_OF_STEP
    }

    private final int rank;
    private final Kind kind;

    public RankFailure(int rank, Kind kind, String message) {
        super(message);
        this.rank = rank;
        this.kind = kind;
    }

    public int rank() {
        return rank;
    }

    public Kind kind() {
        return kind;
    }
}
