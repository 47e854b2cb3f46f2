package dev.canter.backends.nav.floor;

/**
 * Decides which steps a body takes: those of up to {@code max_climb}, and those that Habitat lets it take. Habitat
 * compares heights in cells of 0.2 m, so by default it also climbs many steps between 0.2 and 0.4 m.
 */
final class Climb {
    private static final double ROUNDING = 1e-4;

    /** A float, as in Habitat, so that a height on the border of two cells falls into the same one. */
    private static final float CELL_HEIGHT = 0.2f;

    private final Body body;
    private final float lowest;
    private final int cells;

    /** Cells are counted from {@code lowest}, the height of the scene's lowest point. */
    Climb(Body body, double lowest) {
        this.body = body;
        this.lowest = (float) lowest;
        cells = (int) ((float) body.maxClimb() / CELL_HEIGHT);
    }

    /** Whether the body steps between two heights, up or down. */
    boolean joins(float one, float other) {
        float step = Math.abs(one - other);
        return step <= body.maxClimb() + ROUNDING
                || (step < body.height() && Math.abs(cell(one) - cell(other)) <= cells);
    }

    /** Whether something solid from {@code bottom} to {@code top} stops the body that stands at {@code height}. */
    boolean isBlocked(float height, float bottom, float top) {
        return top > height && bottom < height + body.height() && !joins(height, top);
    }

    private int cell(float height) {
        return (int) ((height - lowest) * (1 / CELL_HEIGHT));
    }
}
