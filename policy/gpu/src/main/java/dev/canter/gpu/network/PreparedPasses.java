package dev.canter.gpu.network;

import java.util.ArrayList;
import java.util.List;

/**
 * The passes that have been prepared on one queue. A pass has a fixed number of rows, so that it can be a CUDA graph. A
 * batch is padded to the next of a few sizes, and the pass for each size is prepared at its first use.
 */
public final class PreparedPasses<T> {
    /** The sizes between one power of two and the next, which limits the padding to a sixteenth. */
    private static final int SIZES_PER_DOUBLING = 16;

    /** Prepares the pass of one variant for this many rows. */
    public interface Factory<T> {
        T prepare(int variant, int rows);
    }

    private record Prepared<T>(int variant, int rows, T pass) {}

    private final int capacity;
    private final Factory<T> factory;
    private final List<Prepared<T>> prepared = new ArrayList<>();

    public PreparedPasses(int capacity, Factory<T> factory) {
        this.capacity = capacity;
        this.factory = factory;
    }

    /** The rows of the pass that takes this many samples. */
    public int rowsFor(int samples) {
        int step = Math.max(1, Integer.highestOneBit(samples) / SIZES_PER_DOUBLING);
        return Math.clamp((long) Math.ceilDiv(samples, step) * step, 1, capacity);
    }

    /** Allocates nothing once the pass is prepared. */
    public T get(int variant, int rows) {
        for (int i = 0; i < prepared.size(); i++) {
            Prepared<T> entry = prepared.get(i);
            if (entry.variant == variant && entry.rows == rows) return entry.pass;
        }
        prepared.add(new Prepared<>(variant, rows, factory.prepare(variant, rows)));
        return prepared.getLast().pass;
    }
}
