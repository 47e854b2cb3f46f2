package dev.canter.backends.text;

import dev.canter.env.scene.Color;
import dev.canter.env.scene.Frame;

/** Draws a line of ASCII text on a frame, with a halo that keeps it legible on any background. */
public final class TextPainter {
    /** In the units of {@link StrokeFont}. */
    private static final double ADVANCE = 5.6;

    private static final double CAPITAL_HEIGHT = 6;
    private static final double STROKE_RADIUS = 0.42;
    private static final double HALO_RADIUS = 1.1;

    private TextPainter() {}

    /** Draws the text centred on a pixel. {@code height} is that of a capital letter, in pixels. */
    public static void draw(Frame frame, String text, double centerX, double centerY, double height, Color color) {
        double unit = height / CAPITAL_HEIGHT;
        double left = centerX - unit * (ADVANCE * (text.length() - 1) + StrokeFont.WIDTH) / 2;
        double bottom = centerY + unit * (StrokeFont.BASELINE + CAPITAL_HEIGHT / 2);
        boolean bright = 0.3 * color.red() + 0.6 * color.green() + 0.1 * color.blue() > 0.6;
        Color halo = bright ? new Color(0.1, 0.1, 0.12) : new Color(1, 1, 1);
        int endX = Math.clamp((int) (left + unit * (ADVANCE * text.length() + 1)), 0, frame.width());
        int endY = Math.clamp((int) (bottom + 2 * unit), 0, frame.height());
        for (int y = Math.max(0, (int) (bottom - 11 * unit)); y < endY && !text.isEmpty(); y++) {
            for (int x = Math.max(0, (int) (left - 2 * unit)); x < endX; x++) {
                double across = (x + 0.5 - left) / unit;
                int index =
                        Math.clamp((int) ((across + (ADVANCE - StrokeFont.WIDTH) / 2) / ADVANCE), 0, text.length() - 1);
                double gap =
                        StrokeFont.distance(text.charAt(index), across - index * ADVANCE, (bottom - y - 0.5) / unit);
                mix(frame, x, y, halo, 0.8 * Math.clamp((HALO_RADIUS - gap) * unit + 0.5, 0, 1));
                mix(frame, x, y, color, Math.clamp((STROKE_RADIUS - gap) * unit + 0.5, 0, 1));
            }
        }
    }

    private static void mix(Frame frame, int x, int y, Color color, double opacity) {
        int old = frame.pixel(x, y);
        frame.setPixel(
                x,
                y,
                mix(old >> 16, color.red(), opacity) << 16
                        | mix(old >> 8 & 0xff, color.green(), opacity) << 8
                        | mix(old & 0xff, color.blue(), opacity));
    }

    private static int mix(int old, double component, double opacity) {
        return (int) Math.round(old + opacity * (255 * component - old));
    }
}
