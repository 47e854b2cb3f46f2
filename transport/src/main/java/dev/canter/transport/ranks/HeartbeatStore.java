package dev.canter.transport.ranks;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * Where ranks publish their heartbeats, and agree on which failure came first. It is independent of the
 * {@link CollectiveEngine}, so it still works when a collective call hangs.
 */
interface HeartbeatStore {
    /**
     * A rank's sign of life.
     *
     * @param sequence grows with each heartbeat
     * @param calls how many collective calls the rank has begun. Leaving the group counts as one
     */
    record Heartbeat(long sequence, long calls, boolean hasLeft) {}

    void publish(Heartbeat own);

    /** Null if the rank has published none, or if it cannot be read at the moment. */
    @Nullable
    Heartbeat heartbeatOf(int rank);

    /**
     * Records {@code failure} unless an earlier one is recorded, and returns the first. A rank calls this only once.
     */
    RankFailure recordFailure(RankFailure failure);

    @Nullable
    RankFailure firstFailure();

    /** How many ranks each rank monitors: those that follow it, where rank 0 follows the last. */
    int ranksWatched();

    /** The time between two heartbeats, unless a short silence deadline needs more of them. */
    Duration period();

    /** Advice to append to the message about a rank that never joined: empty, or a space and a sentence. */
    String absenceHint();
}
