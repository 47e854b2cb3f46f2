package dev.canter.backends.nav.episodes;

/** Shuffled orders that take no memory: each is a function of its key. */
final class Shuffle {
    private Shuffle() {}

    /** What comes at a place when the numbers below {@code count} are shuffled. */
    static int at(int place, int count, long key) {
        int bits = Math.max(2, (Integer.SIZE + 1 - Integer.numberOfLeadingZeros(count)) / 2);
        long mask = (1L << bits) - 1;
        long value = place;
        // A Feistel network permutes a power of four, and is repeated until it lands within the count.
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

    static long mix(long value) {
        long mixed = (value ^ value >>> 31) * 0x9e3779b97f4a7c15L + 1;
        mixed = (mixed ^ mixed >>> 29) * 0xbf58476d1ce4e5b9L;
        return mixed ^ mixed >>> 32;
    }
}
