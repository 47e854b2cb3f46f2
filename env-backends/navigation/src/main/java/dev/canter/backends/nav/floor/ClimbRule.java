package dev.canter.backends.nav.floor;

/**
 * Decides which height differences the agent can step over: those of up to {@code max_climb}, and those that Habitat
 * allows. Habitat compares heights in cells of 0.2 m, so by default many steps between 0.2 and 0.4 m pass too.
 */
final class ClimbRule {
    private static final double ROUNDING = 1e-4;

    /** A float, as in Habitat, so that a height on the border of two cells falls into the same one. */
    private static final float CELL_HEIGHT = 0.2f;

    private final AgentBody body;
    private final float lowest;
    private final int maxCellDifference;

    /** Height cells are counted from {@code lowest}, the height of the scene's lowest point. */
    ClimbRule(AgentBody body, double lowest) {
        this.body = body;
        this.lowest = (float) lowest;
        maxCellDifference = (int) ((float) body.maxClimb() / CELL_HEIGHT);
    }

    /** Whether the agent can step from one height to the other, up or down. */
    boolean canStep(float one, float other) {
        float step = Math.abs(one - other);
        return step <= body.maxClimb() + ROUNDING
                || (step < body.height() && Math.abs(cell(one) - cell(other)) <= maxCellDifference);
    }

    /** Whether a solid from {@code bottom} to {@code top} is in the way of an agent that stands at {@code height}. */
    boolean isBlocked(float height, float bottom, float top) {
        return top > height && bottom < height + body.height() && !canStep(height, top);
    }

    private int cell(float height) {
        return (int) ((height - lowest) * (1 / CELL_HEIGHT));
    }
}
