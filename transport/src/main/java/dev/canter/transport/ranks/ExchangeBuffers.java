package dev.canter.transport.ranks;

import dev.canter.transport.waiting.EventCount;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.VarHandle;
import java.util.stream.IntStream;

/**
 * The buffers through which a {@link SharedMemoryEngine} passes data. Ranks work in rounds: each writes its own buffer,
 * all wait at a {@link #barrier}, and then each may read the buffer of any rank.
 *
 * <p>Every rank has two buffers, which the rounds use in turn. So a fast rank may write the data of the next round
 * while a slow one still reads that of the last. Positions are given as offsets into the shared memory.
 */
final class ExchangeBuffers {
    private static final VarHandle LONG = ValueLayout.JAVA_LONG.varHandle();

    // A buffer starts with a header, which has these two fields.
    private static final long SIGNATURE_OFFSET = 0;
    private static final long LENGTH_OFFSET = 8;
    private static final long HEADER_BYTES = SharedMemoryLayout.PADDING;

    /** Sums are computed in blocks of this many elements on the heap, where the JIT compiler vectorises the loop. */
    private static final int BLOCK = 1024;

    private final int rank;
    private final SharedMemoryLayout layout;
    private final MemorySegment memory;
    private final HeartbeatThread heartbeats;
    private final EventCount completedRounds;
    private final float[] floatSums = new float[BLOCK];
    private final float[] floatTerms = new float[BLOCK];
    private final double[] doubleSums = new double[BLOCK];
    private final double[] doubleTerms = new double[BLOCK];
    private long rounds;

    ExchangeBuffers(int rank, SharedMemoryLayout layout, HeartbeatThread heartbeats, boolean useFutex) {
        this.rank = rank;
        this.layout = layout;
        this.heartbeats = heartbeats;
        memory = layout.memory();
        completedRounds = new EventCount(layout.completedRounds(), useFutex);
    }

    /** Where this rank writes its data before the next barrier. */
    long outgoing() {
        return layout.buffer(rank, (int) (rounds & 1)) + HEADER_BYTES;
    }

    /** Where the data lies that rank {@code from} wrote before the last barrier. */
    long incoming(int from) {
        return incomingHeader(from) + HEADER_BYTES;
    }

    /** The length that rank {@code from} passed to the last barrier. */
    int length(int from) {
        return memory.get(ValueLayout.JAVA_INT, incomingHeader(from) + LENGTH_OFFSET);
    }

    /** Waits until all ranks have written their data, and fails the group if any passes another signature. */
    void barrier(long signature, int length) {
        long header = outgoing() - HEADER_BYTES;
        memory.set(ValueLayout.JAVA_LONG, header + SIGNATURE_OFFSET, signature);
        memory.set(ValueLayout.JAVA_INT, header + LENGTH_OFFSET, length);
        int seen = completedRounds.get();
        rounds++;
        boolean isLast = (long) LONG.getAndAdd(memory, layout.arrivals(), 1L) + 1 == rounds * layout.size();
        if (isLast) completedRounds.increment();
        completedRounds.awaitChange(seen);
        while (completedRounds.get() == seen) {
            heartbeats.throwIfFailed();
            completedRounds.awaitChange(seen);
        }
        heartbeats.progress().advance();
        for (int from = 0; from < layout.size(); from++) {
            if (signatureOf(from) != signature) failOnMismatch();
        }
    }

    /**
     * Adds up element i of all ranks' incoming data, in rank order, for each i in [from, to). The sum is written to
     * {@code array[arrayOffset + i]}.
     */
    void sumIncoming(ValueLayout type, int from, int to, Object array, int arrayOffset) {
        boolean isFloat = type.carrier() == float.class;
        Object sums = isFloat ? floatSums : doubleSums;
        Object terms = isFloat ? floatTerms : doubleTerms;
        for (int start = from; start < to; start += BLOCK) {
            int count = Math.min(BLOCK, to - start);
            long offset = start * type.byteSize();
            MemorySegment.copy(memory, type, incoming(0) + offset, sums, 0, count);
            for (int other = 1; other < layout.size(); other++) {
                MemorySegment.copy(memory, type, incoming(other) + offset, terms, 0, count);
                if (isFloat) add(floatSums, floatTerms, count);
                else add(doubleSums, doubleTerms, count);
            }
            System.arraycopy(sums, 0, array, arrayOffset + start, count);
        }
    }

    private static void add(float[] sums, float[] terms, int count) {
        for (int i = 0; i < count; i++) sums[i] += terms[i];
    }

    private static void add(double[] sums, double[] terms, int count) {
        for (int i = 0; i < count; i++) sums[i] += terms[i];
    }

    private long incomingHeader(int from) {
        return layout.buffer(from, (int) (~rounds & 1));
    }

    private long signatureOf(int from) {
        return memory.get(ValueLayout.JAVA_LONG, incomingHeader(from) + SIGNATURE_OFFSET);
    }

    private void failOnMismatch() {
        heartbeats.report(CollectiveKind.mismatch(
                IntStream.range(0, layout.size()).mapToLong(this::signatureOf).toArray()));
        heartbeats.throwIfFailed();
    }
}
