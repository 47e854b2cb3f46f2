package dev.canter.backends.nav.episodes;

/** Pseudo-random permutations that take no memory: each element is computed from a key when it is needed. */
final class Shuffle {
    private Shuffle() {}

    /** The element at an index of the permutation of 0 to {@code count - 1} that the key selects. */
    static int at(int index, int count, long key) {
        int bits = Math.max(2, (Integer.SIZE + 1 - Integer.numberOfLeadingZeros(count)) / 2);
        long mask = (1L << bits) - 1;
        long value = index;
        // A Feistel network permutes the numbers below a power of four. Repeat it until the result is below the count.
        do {
            long left = value >> bits;
            long right = value & mask;
            for (int round = 0; round < 6; round++) {
                long mixed = left ^ (mix(mix(key) + 8 * right + round) & mask);
                left = right;
                right = mixed;
            }
            value = left << bits | right;
        } while (value >= count);
        return (int) value;
    }

    /** A 64-bit hash. */
    static long mix(long value) {
        long mixed = (value ^ value >>> 31) * 0x9e3779b97f4a7c15L + 1;
        mixed = (mixed ^ mixed >>> 29) * 0xbf58476d1ce4e5b9L;
        return mixed ^ mixed >>> 32;
    }
}
