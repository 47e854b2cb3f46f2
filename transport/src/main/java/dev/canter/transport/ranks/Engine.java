package dev.canter.transport.ranks;

import java.lang.foreign.ValueLayout;
import java.util.List;

/**
 * Moves the data of a {@link MonitoredGroup}'s calls. It compares each {@code call}, a
 * {@link CollectiveKind#signature}, with those of the other ranks, and asks the {@link HeartbeatThread} whether to go
 * on waiting.
 */
interface Engine {
    void join(long call);

    /** {@code values} is an array of {@code count} elements of {@code type}. */
    void sum(long call, Object values, int count, ValueLayout type);

    byte[] broadcast(long call, byte[] bytes);

    List<byte[]> gather(long call, byte[] bytes);

    /** Races are numbered from 1. */
    void beginRace(long race, int quorum);

    void finishRace(long race);

    boolean isDecided(long race);

    /** Called only while no rank is known to be lost. */
    void leave(long call);
}
