package dev.canter.transport.ranks;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;

/** Adds the ranks' trays in rank order, in small blocks on the heap, where the compiler turns the loop into vectors. */
final class Adder {
    private static final int BLOCK = 1024;

    private final MemorySegment memory;
    private final ExchangeBuffers trays;
    private final int size;
    private final float[][] floats = new float[2][BLOCK];
    private final double[][] doubles = new double[2][BLOCK];

    Adder(SharedMemoryLayout layout, ExchangeBuffers trays) {
        this.trays = trays;
        memory = layout.memory();
        size = layout.size();
    }

    /**
     * Writes the sums of the trays' elements {@code from} to {@code to} into {@code array}, {@code shift} further on.
     */
    void add(ValueLayout type, int from, int to, Object array, int shift) {
        boolean isFloat = type.carrier() == float.class;
        Object sums = isFloat ? floats[0] : doubles[0];
        Object terms = isFloat ? floats[1] : doubles[1];
        for (int start = from; start < to; start += BLOCK) {
            int count = Math.min(BLOCK, to - start);
            long offset = start * type.byteSize();
            MemorySegment.copy(memory, type, trays.incoming(0) + offset, sums, 0, count);
            for (int rank = 1; rank < size; rank++) {
                MemorySegment.copy(memory, type, trays.incoming(rank) + offset, terms, 0, count);
                if (isFloat) add(floats[0], floats[1], count);
                else add(doubles[0], doubles[1], count);
            }
            System.arraycopy(sums, 0, array, shift + start, count);
        }
    }

    private static void add(float[] sums, float[] terms, int count) {
        for (int i = 0; i < count; i++) sums[i] += terms[i];
    }

    private static void add(double[] sums, double[] terms, int count) {
        for (int i = 0; i < count; i++) sums[i] += terms[i];
    }
}
