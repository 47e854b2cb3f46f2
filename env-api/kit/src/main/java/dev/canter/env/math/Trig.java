package dev.canter.env.math;

/**
 * Repeatable sine and cosine for simulators, with an error below 3e-16. Those of {@link Math} may change their last bit
 * once the JIT has compiled them, and those of {@link StrictMath} allocate.
 */
public final class Trig {
    /** A quarter turn in two parts. The first has 33 bits, so its multiples up to {@link #MAX_ANGLE} are exact. */
    private static final double QUARTER_HIGH = 0x1.921fb544p0;

    private static final double QUARTER_LOW = 0x1.0b4611a626331p-34;
    private static final double FULL_TURN = 2 * Math.PI;
    private static final double MAX_ANGLE = 1e6;

    private Trig() {}

    public static double sin(double angle) {
        if (Math.abs(angle) <= Math.PI / 4) return smallSin(angle);
        return Math.abs(angle) <= MAX_ANGLE ? shiftedSin(angle, 0) : StrictMath.sin(angle);
    }

    public static double cos(double angle) {
        if (Math.abs(angle) <= Math.PI / 4) return smallCos(angle);
        return Math.abs(angle) <= MAX_ANGLE ? shiftedSin(angle, 1) : StrictMath.cos(angle);
    }

    /** The equivalent angle from -pi to pi. */
    public static double wrap(double angle) {
        return angle - FULL_TURN * Math.rint(angle * (1 / FULL_TURN));
    }

    /** The sine of the angle plus {@code shift} quarter turns. */
    private static double shiftedSin(double angle, int shift) {
        double quarters = Math.rint(angle * (2 / Math.PI));
        double rest = angle - quarters * QUARTER_HIGH - quarters * QUARTER_LOW;
        int quadrant = (int) quarters + shift;
        double value = (quadrant & 1) == 0 ? smallSin(rest) : smallCos(rest);
        return (1 - (quadrant & 2)) * value;
    }

    // Taylor series for angles up to pi/4. Terms are paired (Estrin's scheme), so that the products can overlap.

    private static double smallSin(double x) {
        double x2 = x * x;
        double x4 = x2 * x2;
        double low = (-1.0 / 6 + x2 * (1.0 / 120)) + x4 * (-1.0 / 5_040 + x2 * (1.0 / 362_880));
        double high = (-1.0 / 39_916_800 + x2 * (1.0 / 6_227_020_800L)) + x4 * (-1.0 / 1_307_674_368_000L);
        return x + x * x2 * (low + x4 * x4 * high);
    }

    private static double smallCos(double x) {
        double x2 = x * x;
        double x4 = x2 * x2;
        double low = (1.0 / 24 - x2 * (1.0 / 720)) + x4 * (1.0 / 40_320 - x2 * (1.0 / 3_628_800));
        double high = (1.0 / 479_001_600 - x2 * (1.0 / 87_178_291_200L)) + x4 * (1.0 / 20_922_789_888_000L);
        return 1 + (x4 * (low + x4 * x4 * high) - x2 * 0.5);
    }
}
