package dev.canter.env.scene;

import java.util.List;

/** A row that Canter renders from a list of 3D solids. Only {@link #solids} must be implemented. */
public non-sealed interface Drawable extends Visible {
    /** The row's solids as they are now, in its own coordinates. */
    List<Solid> solids();

    /** The view to start from. It is asked for once, when an episode has begun. */
    default Camera camera() {
        return Camera.framing(solids());
    }

    /** The point that a tracking camera follows. */
    default Point focus() {
        return BoundingBox.of(solids()).center();
    }

    /** The metres between rows in a grid. */
    default double spacing() {
        return Math.max(0.1, 1.25 * BoundingBox.of(solids()).size().length());
    }

    /** Markers to draw with the row, such as its goal. */
    default List<Overlay> overlays() {
        return List.of();
    }
}
