package dev.canter.backends.render;

import dev.canter.env.scene.Color;

/** Converts between linear light, in which shading is computed, and the gamma curve of colours and images. */
final class Gamma {
    private static final double POWER = 2.2;
    private static final int STEPS = 1 << 14;
    private static final byte[] BYTES = new byte[STEPS + 1];

    static {
        for (int i = 0; i <= STEPS; i++) {
            BYTES[i] = (byte) Math.round(255 * StrictMath.pow((double) i / STEPS, 1 / POWER));
        }
    }

    private Gamma() {}

    static Color toLinear(Color color) {
        return new Color(toLinear(color.red()), toLinear(color.green()), toLinear(color.blue()), color.alpha());
    }

    static byte toByte(float linear) {
        return BYTES[Math.max(0, Math.min(STEPS, (int) (linear * STEPS)))];
    }

    private static double toLinear(double component) {
        return StrictMath.pow(Math.clamp(component, 0, 1), POWER);
    }
}
