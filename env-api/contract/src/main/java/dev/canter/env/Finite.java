package dev.canter.env;

/** The test that every float of a batch passes on every step. */
final class Finite {
    private static final int EXPONENT = 0x7f800000;
    private static final int EXPONENT_ONE = 0x00800000;

    private Finite() {}

    /** The first index from {@code from} and below {@code to} whose value is NaN or infinite, or -1. */
    static int firstViolation(float[] values, int from, int to) {
        // Only an exponent of all ones carries into the sign. With no branch, the compiler vectorises the loop.
        int carries = 0;
        for (int i = from; i < to; i++) carries |= (Float.floatToRawIntBits(values[i]) & EXPONENT) + EXPONENT_ONE;
        if (carries >= 0) return -1;
        int index = from;
        while (Float.isFinite(values[index])) index++;
        return index;
    }
}
