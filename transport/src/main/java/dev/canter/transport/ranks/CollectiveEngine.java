package dev.canter.transport.ranks;

import java.lang.foreign.ValueLayout;
import java.util.List;

/**
 * Moves the data of a {@link MonitoredGroup}'s calls, over shared memory or MPI. The methods do what those of
 * {@link RankGroup} describe.
 *
 * <p>An engine compares each {@code signature} (see {@link CollectiveKind}) with those of the other ranks. While it
 * waits, it calls {@link HeartbeatThread#throwIfFailed}, so that it never waits for a rank that is lost.
 */
interface CollectiveEngine {
    void join(long signature);

    /** {@code values} is a {@code float[]} or a {@code double[]}, as {@code type} says, of {@code count} elements. */
    void sum(long signature, Object values, int count, ValueLayout type);

    byte[] broadcast(long signature, byte[] bytes);

    List<byte[]> gather(long signature, byte[] bytes);

    /** Races are numbered from 1. */
    void beginRace(long race, int quorum);

    void finishRace(long race);

    boolean isDecided(long race);

    /** Leaves the group. It is not called once a rank is known to be lost. */
    void leave(long signature);
}
