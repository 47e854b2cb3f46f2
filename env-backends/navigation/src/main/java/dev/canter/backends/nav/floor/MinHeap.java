package dev.canter.backends.nav.floor;

import java.util.Arrays;

/** A binary min-heap of ints with double keys. It allocates only when it grows. */
final class MinHeap {
    private double[] keys = new double[256];
    private int[] items = new int[256];
    private int size;

    void clear() {
        size = 0;
    }

    /** The smallest key, or infinity if the heap is empty. */
    double minKey() {
        return size == 0 ? Double.POSITIVE_INFINITY : keys[0];
    }

    void add(int item, double key) {
        if (size == keys.length) {
            keys = Arrays.copyOf(keys, 2 * size);
            items = Arrays.copyOf(items, 2 * size);
        }
        int at = size++;
        while (at > 0 && keys[(at - 1) / 2] > key) {
            put(at, items[(at - 1) / 2], keys[(at - 1) / 2]);
            at = (at - 1) / 2;
        }
        put(at, item, key);
    }

    /** Removes and returns the item with the smallest key. */
    int poll() {
        int first = items[0];
        double key = keys[--size];
        int at = 0;
        for (int child = 1; child < size; child = 2 * at + 1) {
            if (child + 1 < size && keys[child + 1] < keys[child]) child++;
            if (keys[child] >= key) break;
            put(at, items[child], keys[child]);
            at = child;
        }
        put(at, items[size], key);
        return first;
    }

    private void put(int at, int item, double key) {
        items[at] = item;
        keys[at] = key;
    }
}
