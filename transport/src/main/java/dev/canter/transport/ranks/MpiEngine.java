package dev.canter.transport.ranks;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/**
 * The collective calls of ranks over MPI, in chunks that are copied through two native buffers. Every call first
 * compares the ranks' signatures, since MPI hangs or corrupts data when ranks make different calls. All operations are
 * non-blocking and polled, so that a wait ends when a rank is lost.
 */
final class MpiEngine implements CollectiveEngine {
    private static final int CHUNK = 1 << 20;
    private static final int GATHER_TAG = 2;
    // A wait spins until SPIN_NANOS, yields until YIELD_NANOS, and then sleeps for a fraction of the time waited.
    private static final long SPIN_NANOS = 20_000;
    private static final long YIELD_NANOS = 300_000;
    private static final long MAX_SLEEP_NANOS = 1_000_000;
    private static final int SLEEP_DIVISOR = 32;

    private final OpenMpi mpi;
    private final int rank;
    private final int size;
    private final HeartbeatThread heartbeats;
    private final MpiRace race;
    private final MpiThread thread;
    private final long request;

    // These buffers are never freed, because MPI may still write to them after a failure.
    private final MemorySegment out = Arena.global().allocate(CHUNK, SharedMemoryLayout.PADDING);
    private final MemorySegment in = Arena.global().allocate(CHUNK, SharedMemoryLayout.PADDING);

    MpiEngine(OpenMpi mpi, RankPlacement placement, HeartbeatThread heartbeats) {
        this.mpi = mpi;
        this.heartbeats = heartbeats;
        rank = placement.rank();
        size = placement.size();
        race = new MpiRace(mpi, rank, size);
        thread = new MpiThread(mpi, placement, heartbeats, race);
        request = mpi.newRequest();
    }

    @Override
    public void join(long signature) {
        thread.start();
        compareSignatures(signature, 0);
    }

    /**
     * Fails the group unless all ranks pass the same signature, and returns the greatest {@code length} of any rank.
     * One reduction gives both the greatest signature and, negated, the least.
     */
    private int compareSignatures(long signature, int length) {
        out.setAtIndex(ValueLayout.JAVA_LONG, 0, signature);
        out.setAtIndex(ValueLayout.JAVA_LONG, 1, -signature);
        out.setAtIndex(ValueLayout.JAVA_LONG, 2, length);
        mpi.maxOfLongs(out.address(), in.address(), 3, request);
        await();
        if (in.getAtIndex(ValueLayout.JAVA_LONG, 0) != -in.getAtIndex(ValueLayout.JAVA_LONG, 1)) {
            mpi.allGatherLong(out.address(), in.address(), request);
            await();
            heartbeats.report(CollectiveKind.mismatch(
                    in.asSlice(0, (long) size * Long.BYTES).toArray(ValueLayout.JAVA_LONG)));
            heartbeats.throwIfFailed();
        }
        return (int) in.getAtIndex(ValueLayout.JAVA_LONG, 2);
    }

    /** All ranks get the same bits: Open MPI computes each sum either once, or on two ranks with swapped operands. */
    @Override
    public void sum(long signature, Object values, int count, ValueLayout type) {
        compareSignatures(signature, 0);
        for (int done = 0; done < count; ) {
            int part = Math.min(count - done, (int) (CHUNK / type.byteSize()));
            MemorySegment.copy(values, done, out, type, 0, part);
            mpi.sum(out.address(), in.address(), part, type, request);
            await();
            MemorySegment.copy(in, type, 0, values, done, part);
            done += part;
        }
    }

    @Override
    public byte[] broadcast(long signature, byte[] bytes) {
        int length = compareSignatures(signature, rank == 0 ? bytes.length : 0);
        byte[] whole = rank == 0 ? bytes : new byte[length];
        for (int done = 0; done < length; ) {
            int part = Math.min(length - done, CHUNK);
            if (rank == 0) MemorySegment.copy(whole, done, in, ValueLayout.JAVA_BYTE, 0, part);
            mpi.broadcast(in.address(), part, request);
            await();
            if (rank != 0) MemorySegment.copy(in, ValueLayout.JAVA_BYTE, 0, whole, done, part);
            done += part;
        }
        return whole;
    }

    @Override
    public List<byte[]> gather(long signature, byte[] bytes) {
        compareSignatures(signature, 0);
        if (rank != 0) {
            send(ByteBuffer.allocate(Integer.BYTES).putInt(bytes.length).array());
            send(bytes);
            return List.of();
        }
        List<byte[]> all = new ArrayList<>();
        all.add(bytes);
        for (int from = 1; from < size; from++) {
            all.add(receive(from, ByteBuffer.wrap(receive(from, Integer.BYTES)).getInt()));
        }
        return all;
    }

    private void send(byte[] bytes) {
        for (int done = 0; done < bytes.length; ) {
            int part = Math.min(bytes.length - done, CHUNK);
            MemorySegment.copy(bytes, done, out, ValueLayout.JAVA_BYTE, 0, part);
            mpi.send(out.address(), part, 0, GATHER_TAG, request);
            await();
            done += part;
        }
    }

    private byte[] receive(int from, int length) {
        byte[] bytes = new byte[length];
        for (int done = 0; done < length; ) {
            int part = Math.min(length - done, CHUNK);
            mpi.receive(in.address(), part, from, GATHER_TAG, request);
            await();
            MemorySegment.copy(in, ValueLayout.JAVA_BYTE, 0, bytes, done, part);
            done += part;
        }
        return bytes;
    }

    /** Waits for the operation in {@code request}. */
    @SuppressWarnings("ThreadPriorityCheck") // the rank that this one waits for may need the same core
    private void await() {
        for (long start = System.nanoTime(); !mpi.isDone(request); ) {
            heartbeats.throwIfFailed();
            long waited = System.nanoTime() - start;
            if (waited > YIELD_NANOS) {
                TimedWait.park(Math.min(waited / SLEEP_DIVISOR, MAX_SLEEP_NANOS));
            } else if (waited > SPIN_NANOS) {
                Thread.yield();
            }
        }
        heartbeats.progress().advance();
    }

    @Override
    public void beginRace(long number, int quorum) {
        race.begin(number, quorum);
        thread.wake();
    }

    @Override
    public void finishRace(long number) {
        race.finish(number);
        thread.wake();
    }

    @Override
    public boolean isDecided(long number) {
        return race.isDecided(number);
    }

    /** Waits for the others, since {@code mpirun} kills them all if a process ends before they have all left. */
    @Override
    public void leave(long signature) {
        compareSignatures(signature, 0);
        thread.stop();
    }
}
