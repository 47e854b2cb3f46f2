package dev.canter.transport.ranks;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** Where ranks show that they live, and agree on which was lost first. It works when their calls do not. */
interface HeartbeatStore {
    /**
     * A sign of life.
     *
     * @param beat differs from the one before
     * @param calls how many the rank has begun, of which leaving is the last
     */
    record Pulse(long beat, long calls, boolean left) {}

    void post(Pulse own);

    /** Nothing if the rank has posted none, or it cannot be read just now. */
    @Nullable
    Pulse pulseOf(int rank);

    /** Makes this the verdict unless there is one already, and returns the verdict. A rank proposes once at most. */
    RankFailure propose(RankFailure failure);

    @Nullable
    RankFailure verdict();

    /** How many of the ranks after it, in a circle, each one watches. */
    int reach();

    /** The time between two looks, unless the deadlines call for less. */
    Duration period();

    /** What else to check when a rank never shows: nothing, or a sentence that starts with a space. */
    String absenceHint();
}
