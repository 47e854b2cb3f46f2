package dev.canter.policy.kernel;

/** Exponential and logarithm from plain arithmetic: the same bits on every JVM, and faster than {@link StrictMath}. */
public final class FastMath {
    private static final double LN_2 = 0.6931471805599453;
    private static final double LOG2_E = 1.4426950408889634;
    private static final long SQRT_HALF_BITS = Double.doubleToRawLongBits(Math.sqrt(0.5));

    private FastMath() {}

    /** The exponential, with a relative error below 1e-9. */
    public static double exp(double x) {
        if (!(Math.abs(x) < 700)) return StrictMath.exp(x);
        double n = Math.rint(x * LOG2_E);
        double r = x - n * LN_2;
        double r2 = r * r;
        // exp(x) = 2^n exp(r). The Taylor series of exp(r) is split into terms that the processor computes in parallel.
        double low = (1 + r) + r2 * (1.0 / 2 + r * (1.0 / 6));
        double high = (1.0 / 24 + r * (1.0 / 120)) + r2 * ((1.0 / 720 + r * (1.0 / 5040)) + r2 * (1.0 / 40320));
        return (low + r2 * r2 * high) * Double.longBitsToDouble((long) ((int) n + 1023) << 52);
    }

    /** The natural logarithm, with an absolute error below 1e-9. */
    public static double log(double x) {
        if (!(x >= Double.MIN_NORMAL && x <= Double.MAX_VALUE)) return StrictMath.log(x);
        long bits = Double.doubleToRawLongBits(x);
        long exponent = (bits - SQRT_HALF_BITS) >> 52;
        double mantissa = Double.longBitsToDouble(bits - (exponent << 52));
        // ln(mantissa) = 2 atanh(s), whose series converges fast for a mantissa between sqrt(1/2) and sqrt(2).
        double s = (mantissa - 1) / (mantissa + 1);
        double s2 = s * s;
        double series = (2 + s2 * (2.0 / 3)) + s2 * s2 * (2.0 / 5 + s2 * (2.0 / 7 + s2 * (2.0 / 9)));
        return (double) exponent * LN_2 + s * series;
    }
}
