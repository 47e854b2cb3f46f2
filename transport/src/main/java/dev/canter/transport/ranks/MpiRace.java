package dev.canter.transport.ranks;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.stream.LongStream;

/**
 * Implements {@link RankGroup#beginRace races} over MPI. A rank that finishes sends the race's number to rank 0, and
 * rank 0 sends that number to all ranks once the quorum has finished. The {@link MpiThread} passes these messages by
 * calling {@link #exchange}. The methods that the training threads call only access a field.
 */
final class MpiRace {
    private static final int TAG = 1;

    /** A message is two longs: the sender's rank and the number of the race. */
    private static final int MESSAGE_BYTES = 2 * Long.BYTES;

    private record Race(long number, int quorum) {}

    private final OpenMpi mpi;
    private final int rank;
    private final MemorySegment inbox = Arena.global().allocate(MESSAGE_BYTES, Long.BYTES);
    private final long receiveRequest;
    private boolean listening;

    // These have an element for each rank that this one sends to: all ranks on rank 0, and only rank 0 elsewhere.
    private final MemorySegment outboxes;
    private final long[] sendRequests;
    private final long[] lastSent;
    private final long[] lastFinishedBy;
    // The current race, and the numbers of the last race that this rank has finished and that is known to be decided.
    private volatile Race current = new Race(0, 0);
    private volatile long finished;
    private volatile long decided;

    MpiRace(OpenMpi mpi, int rank, int size) {
        this.mpi = mpi;
        this.rank = rank;
        int peers = rank == 0 ? size : 1;
        receiveRequest = mpi.newRequest();
        outboxes = Arena.global().allocate((long) peers * MESSAGE_BYTES, Long.BYTES);
        sendRequests = LongStream.generate(mpi::newRequest).limit(peers).toArray();
        lastSent = new long[peers];
        lastFinishedBy = new long[peers];
    }

    void begin(long race, int quorum) {
        current = new Race(race, quorum);
    }

    void finish(long race) {
        finished = race;
    }

    boolean isDecided(long race) {
        return decided >= race;
    }

    /** Receives and sends what it can without waiting. Returns whether it must be called again soon. */
    boolean exchange() {
        Race race = current;
        receive();
        boolean delivered = true;
        if (rank == 0) {
            lastFinishedBy[0] = finished;
            int finishers = 0;
            for (long last : lastFinishedBy) finishers += last >= race.number() ? 1 : 0;
            if (finishers >= race.quorum()) decided = race.number();
            for (int other = 1; other < lastSent.length; other++) delivered &= send(other, decided);
        } else {
            delivered = send(0, finished);
        }
        return !delivered || decided < race.number();
    }

    private void receive() {
        while (mpi.isDone(receiveRequest)) {
            if (listening) {
                long race = inbox.getAtIndex(ValueLayout.JAVA_LONG, 1);
                if (rank == 0) lastFinishedBy[(int) inbox.getAtIndex(ValueLayout.JAVA_LONG, 0)] = race;
                else decided = race;
            }
            mpi.receive(inbox.address(), MESSAGE_BYTES, OpenMpi.ANY_SOURCE, TAG, receiveRequest);
            listening = true;
        }
    }

    /** Begins to send {@code race} unless that has been done, and returns whether the send has completed. */
    private boolean send(int other, long race) {
        if (!mpi.isDone(sendRequests[other])) return false;
        if (lastSent[other] == race) return true;
        lastSent[other] = race;
        outboxes.setAtIndex(ValueLayout.JAVA_LONG, 2L * other, rank);
        outboxes.setAtIndex(ValueLayout.JAVA_LONG, 2L * other + 1, race);
        mpi.send(outboxes.address() + (long) other * MESSAGE_BYTES, MESSAGE_BYTES, other, TAG, sendRequests[other]);
        return false;
    }

    void close() {
        mpi.cancel(receiveRequest);
    }
}
