package dev.canter.transport.ranks;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/**
 * The calls of a group over MPI, a chunk at a time. Ranks first compare their calls, since MPI's operations hang or
 * corrupt data when they disagree.
 */
final class MpiEngine implements Engine {
    private static final int CHUNK = 1 << 20;
    private static final int GATHER_TAG = 2;
    private static final long SPIN_NANOS = 20_000;
    private static final long YIELD_NANOS = 300_000;
    private static final long LONGEST_NAP_NANOS = 1_000_000;

    /** A nap adds at most this part to the time already waited. */
    private static final int NAP_DIVISOR = 32;

    private final OpenMpi mpi;
    private final int rank;
    private final int size;
    private final HeartbeatThread watch;
    private final MpiRace race;
    private final MpiThread thread;
    private final long request;

    // Never freed: after a failure, MPI may still write to them.
    private final MemorySegment out = Arena.global().allocate(CHUNK, SharedMemoryLayout.LINE);
    private final MemorySegment in = Arena.global().allocate(CHUNK, SharedMemoryLayout.LINE);

    MpiEngine(OpenMpi mpi, Launch launch, HeartbeatThread watch) {
        this.mpi = mpi;
        this.watch = watch;
        rank = launch.rank();
        size = launch.size();
        race = new MpiRace(mpi, rank, size);
        thread = new MpiThread(mpi, launch, watch, race);
        request = mpi.newRequest();
    }

    @Override
    public void join(long call) {
        thread.start();
        agree(call, 0);
    }

    /** Returns the greatest of the ranks' lengths. */
    private int agree(long call, int length) {
        out.setAtIndex(ValueLayout.JAVA_LONG, 0, call);
        out.setAtIndex(ValueLayout.JAVA_LONG, 1, -call);
        out.setAtIndex(ValueLayout.JAVA_LONG, 2, length);
        mpi.maxOfLongs(out.address(), in.address(), 3, request);
        await();
        if (in.getAtIndex(ValueLayout.JAVA_LONG, 0) != -in.getAtIndex(ValueLayout.JAVA_LONG, 1)) {
            mpi.shareLong(out.address(), in.address(), request);
            await();
            watch.report(CollectiveKind.disagreement(
                    in.asSlice(0, (long) size * Long.BYTES).toArray(ValueLayout.JAVA_LONG)));
            watch.check();
        }
        return (int) in.getAtIndex(ValueLayout.JAVA_LONG, 2);
    }

    /** Open MPI computes each sum once and hands it round, or in mirrored pairs, so all ranks get the same bits. */
    @Override
    public void sum(long call, Object values, int count, ValueLayout type) {
        agree(call, 0);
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
    public byte[] broadcast(long call, byte[] bytes) {
        int length = agree(call, rank == 0 ? bytes.length : 0);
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
    public List<byte[]> gather(long call, byte[] bytes) {
        agree(call, 0);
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

    private void await() {
        for (long start = System.nanoTime(); !mpi.isDone(request); ) {
            watch.check();
            long waited = System.nanoTime() - start;
            if (waited > YIELD_NANOS) {
                TimedWait.nap(Math.min(waited / NAP_DIVISOR, LONGEST_NAP_NANOS));
            } else if (waited > SPIN_NANOS) {
                giveWay();
            }
        }
        watch.progress().advance();
    }

    @SuppressWarnings("ThreadPriorityCheck") // the rank that is waited for may need this very core
    private static void giveWay() {
        Thread.yield();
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
    public void leave(long call) {
        agree(call, 0);
        thread.stop();
    }
}
