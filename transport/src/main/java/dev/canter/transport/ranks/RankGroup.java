package dev.canter.transport.ranks;

import java.util.List;
import java.util.function.Consumer;

/**
 * One rank's connection to its group, with the collective calls that distributed training needs. {@link LocalRanks} and
 * {@link MpiRanks} create it.
 *
 * <p>All ranks must make the same calls in the same order. A rank makes one call at a time, from any thread. If the
 * ranks' calls differ in number, kind or size, all fail at once. Once a rank is lost, every call throws
 * {@link RankFailure}. An interrupt does not end a call, and the thread's interrupt status is preserved.
 */
public interface RankGroup extends AutoCloseable {
    int rank();

    int size();

    /** Replaces each value with its sum over all ranks; all get the same bits. Allocates nothing. */
    void sum(float[] values);

    /** As {@link #sum(float[])}. */
    void sum(double[] values);

    /** Returns rank 0's bytes on every rank; the others' arguments are ignored. */
    byte[] broadcast(byte[] bytes);

    /** Returns every rank's bytes, in rank order, on rank 0, and an empty list elsewhere. Lengths may differ. */
    List<byte[]> gather(byte[] bytes);

    /**
     * Begins the next <em>race</em>, with which DD-PPO cuts slow ranks' rollouts short. Each rank calls
     * {@link #finishRace} when its rollout is full, and the race is decided once {@code quorum} ranks have done so.
     * This call does not wait for other ranks. Between two races, all ranks must make at least one other call.
     */
    void beginRace(int quorum);

    /** Counts this rank as finished in the current race, without waiting. */
    void finishRace();

    /**
     * Whether the quorum has finished the current race. It is cheap enough to ask at every step, and several threads
     * may ask at once while no other call is in progress.
     */
    boolean raceIsDecided();

    /** Replaces the deadlines that the group was joined with. */
    void setDeadlines(Deadlines deadlines);

    /**
     * Calls {@code listener} once, on another thread, when a rank is lost, even if this rank is not in a call or is
     * stuck in native code. It is not called after this rank's own {@link #abort} or {@link #close}.
     */
    void onFailure(Consumer<RankFailure> listener);

    /** Tells the others that this rank has failed and why, without waiting for them. Only {@link #close} may follow. */
    void abort(String reason);

    /** Leaves the group. A rank that still waits for this one then fails. Closing twice is harmless. */
    @Override
    void close();
}
