package dev.canter.transport.ranks;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.VarHandle;
import java.util.ArrayList;
import java.util.List;

/**
 * The collective calls of ranks on one machine. Data passes through the {@link ExchangeBuffers}, one chunk in each
 * round.
 */
final class SharedMemoryEngine implements CollectiveEngine {
    private static final VarHandle LONG = ValueLayout.JAVA_LONG.varHandle();
    private static final int CHUNK = SharedMemoryLayout.CHUNK_BYTES;

    /**
     * Up to this many bytes in all ranks' buffers, every rank adds up the whole chunk. Dividing that work would cost
     * more than it saves, because it needs a second barrier.
     */
    private static final long SMALL_SUM_BYTES = 128 * 1024;

    private final int rank;
    private final int size;
    private final SharedMemoryLayout layout;
    private final MemorySegment memory;
    private final ExchangeBuffers buffers;

    private volatile int quorum;

    SharedMemoryEngine(int rank, SharedMemoryLayout layout, HeartbeatThread heartbeats, boolean useFutex) {
        this.rank = rank;
        this.layout = layout;
        size = layout.size();
        memory = layout.memory();
        buffers = new ExchangeBuffers(rank, layout, heartbeats, useFutex);
    }

    @Override
    public void join(long signature) {
        buffers.barrier(signature, 0);
    }

    @Override
    public void sum(long signature, Object values, int count, ValueLayout type) {
        int done = 0;
        do {
            int part = Math.min(count - done, (int) (CHUNK / type.byteSize()));
            MemorySegment.copy(values, done, memory, type, buffers.outgoing(), part);
            buffers.barrier(signature, 0);
            if (size <= 2 || size * type.byteSize() * part <= SMALL_SUM_BYTES) {
                buffers.sumIncoming(type, 0, part, values, done);
            } else {
                sumInShares(signature, values, done, part, type);
            }
            done += part;
        } while (done < count);
    }

    /** Each rank adds up one share of the chunk, and then copies the sums of the other shares from the other ranks. */
    private void sumInShares(long signature, Object values, int start, int count, ValueLayout type) {
        int from = shareStart(rank, count);
        int to = shareStart(rank + 1, count);
        buffers.sumIncoming(type, from, to, values, start);
        MemorySegment.copy(values, start + from, memory, type, buffers.outgoing(), to - from);
        buffers.barrier(signature, 0);
        for (int other = 0; other < size; other++) {
            if (other == rank) continue;
            int first = shareStart(other, count);
            int length = shareStart(other + 1, count) - first;
            MemorySegment.copy(memory, type, buffers.incoming(other), values, start + first, length);
        }
    }

    private int shareStart(int owner, int count) {
        return (int) ((long) count * owner / size);
    }

    @Override
    public byte[] broadcast(long signature, byte[] bytes) {
        if (rank == 0) writeChunk(bytes, 0);
        buffers.barrier(signature, rank == 0 ? bytes.length : 0);
        byte[] whole = rank == 0 ? bytes : new byte[buffers.length(0)];
        for (long done = 0; ; ) {
            if (rank != 0) readChunk(0, whole, done);
            done += CHUNK;
            if (done >= whole.length) return whole;
            if (rank == 0) writeChunk(whole, done);
            buffers.barrier(signature, 0);
        }
    }

    @Override
    public List<byte[]> gather(long signature, byte[] bytes) {
        if (rank != 0) writeChunk(bytes, 0);
        buffers.barrier(signature, bytes.length);
        List<byte[]> all = new ArrayList<>();
        int longest = 0;
        if (rank == 0) all.add(bytes);
        for (int from = 1; from < size; from++) {
            longest = Math.max(longest, buffers.length(from));
            if (rank == 0) all.add(new byte[buffers.length(from)]);
        }
        for (long done = 0; ; ) {
            for (int from = 1; from < all.size(); from++) readChunk(from, all.get(from), done);
            done += CHUNK;
            if (done >= longest) return all;
            if (rank != 0) writeChunk(bytes, done);
            buffers.barrier(signature, 0);
        }
    }

    private void writeChunk(byte[] bytes, long start) {
        int count = Math.clamp(bytes.length - start, 0, CHUNK);
        if (count == 0) return;
        MemorySegment.copy(bytes, (int) start, memory, ValueLayout.JAVA_BYTE, buffers.outgoing(), count);
    }

    private void readChunk(int from, byte[] bytes, long start) {
        int count = Math.clamp(bytes.length - start, 0, CHUNK);
        if (count == 0) return;
        MemorySegment.copy(memory, ValueLayout.JAVA_BYTE, buffers.incoming(from), bytes, (int) start, count);
    }

    @Override
    public void beginRace(long race, int quorum) {
        this.quorum = quorum;
    }

    @Override
    public void finishRace(long race) {
        LONG.setVolatile(memory, layout.lastFinishedRace(rank), race);
    }

    @Override
    public boolean isDecided(long race) {
        int finished = 0;
        for (int other = 0; other < size; other++) {
            if ((long) LONG.getVolatile(memory, layout.lastFinishedRace(other)) >= race) finished++;
        }
        return finished >= quorum;
    }

    /** There is nothing to do: this rank's last heartbeat tells the others that it has left. */
    @Override
    public void leave(long signature) {}
}
