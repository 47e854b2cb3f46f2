package dev.canter.transport.ranks;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.VarHandle;
import java.util.ArrayList;
import java.util.List;

/** The calls of a group over shared memory, a chunk at a time. */
final class MemoryEngine implements Engine {
    private static final VarHandle LONG = ValueLayout.JAVA_LONG.varHandle();
    private static final int CHUNK = SharedMemoryLayout.CHUNK_BYTES;

    /** Up to this many bytes in all trays, adding them all costs a rank less than a second meeting. */
    private static final long FEW_BYTES = 128 * 1024;

    private final int rank;
    private final int size;
    private final SharedMemoryLayout layout;
    private final MemorySegment memory;
    private final ExchangeBuffers trays;
    private final Adder adder;
    private volatile int quorum;

    MemoryEngine(int rank, SharedMemoryLayout layout, HeartbeatThread watch, boolean futex) {
        this.rank = rank;
        this.layout = layout;
        size = layout.size();
        memory = layout.memory();
        trays = new ExchangeBuffers(rank, layout, watch, futex);
        adder = new Adder(layout, trays);
    }

    @Override
    public void join(long call) {
        trays.meet(call, 0);
    }

    @Override
    public void sum(long call, Object values, int count, ValueLayout type) {
        int done = 0;
        do {
            int part = Math.min(count - done, (int) (CHUNK / type.byteSize()));
            MemorySegment.copy(values, done, memory, type, trays.outgoing(), part);
            trays.meet(call, 0);
            if (size <= 2 || size * type.byteSize() * part <= FEW_BYTES) adder.add(type, 0, part, values, done);
            else sumInShares(call, values, done, part, type);
            done += part;
        } while (done < count);
    }

    /** Each rank adds up one share of the chunk, and copies the other shares from those who added them. */
    private void sumInShares(long call, Object values, int start, int count, ValueLayout type) {
        int from = share(rank, count);
        int to = share(rank + 1, count);
        adder.add(type, from, to, values, start);
        MemorySegment.copy(values, start + from, memory, type, trays.outgoing(), to - from);
        trays.meet(call, 0);
        for (int other = 0; other < size; other++) {
            if (other == rank) continue;
            int first = share(other, count);
            MemorySegment.copy(
                    memory, type, trays.incoming(other), values, start + first, share(other + 1, count) - first);
        }
    }

    private int share(int owner, int count) {
        return (int) ((long) count * owner / size);
    }

    @Override
    public byte[] broadcast(long call, byte[] bytes) {
        if (rank == 0) put(bytes, 0);
        trays.meet(call, rank == 0 ? bytes.length : 0);
        byte[] whole = rank == 0 ? bytes : new byte[trays.length(0)];
        for (long done = 0; ; ) {
            if (rank != 0) take(0, whole, done);
            done += CHUNK;
            if (done >= whole.length) return whole;
            if (rank == 0) put(whole, done);
            trays.meet(call, 0);
        }
    }

    @Override
    public List<byte[]> gather(long call, byte[] bytes) {
        if (rank != 0) put(bytes, 0);
        trays.meet(call, bytes.length);
        List<byte[]> all = new ArrayList<>();
        int longest = 0;
        if (rank == 0) all.add(bytes);
        for (int from = 1; from < size; from++) {
            longest = Math.max(longest, trays.length(from));
            if (rank == 0) all.add(new byte[trays.length(from)]);
        }
        for (long done = 0; ; ) {
            for (int from = 1; from < all.size(); from++) take(from, all.get(from), done);
            done += CHUNK;
            if (done >= longest) return all;
            if (rank != 0) put(bytes, done);
            trays.meet(call, 0);
        }
    }

    private void put(byte[] bytes, long start) {
        int count = Math.clamp(bytes.length - start, 0, CHUNK);
        if (count == 0) return;
        MemorySegment.copy(bytes, (int) start, memory, ValueLayout.JAVA_BYTE, trays.outgoing(), count);
    }

    private void take(int from, byte[] bytes, long start) {
        int count = Math.clamp(bytes.length - start, 0, CHUNK);
        if (count == 0) return;
        MemorySegment.copy(memory, ValueLayout.JAVA_BYTE, trays.incoming(from), bytes, (int) start, count);
    }

    @Override
    public void beginRace(long race, int quorum) {
        this.quorum = quorum;
    }

    @Override
    public void finishRace(long race) {
        LONG.setVolatile(memory, layout.finishedRace(rank), race);
    }

    @Override
    public boolean isDecided(long race) {
        int finished = 0;
        for (int other = 0; other < size; other++) {
            if ((long) LONG.getVolatile(memory, layout.finishedRace(other)) >= race) finished++;
        }
        return finished >= quorum;
    }

    /** The last pulse tells the others, and nobody needs this rank to wait. */
    @Override
    public void leave(long call) {}
}
