package dev.canter.env.scene;

import java.util.List;

/** A row that is shown by its solids. Only {@link #solids} is needed. */
public non-sealed interface Drawable extends Visible {
    /** What it looks like now, in its own frame. */
    List<Solid> solids();

    /** The view to start from. It is asked for once, when an episode has begun. */
    default Camera camera() {
        return Camera.framing(solids());
    }

    /** The point that a tracking camera follows. */
    default Point focus() {
        return Extent.of(solids()).center();
    }

    /** The metres between rows in a grid. */
    default double spacing() {
        return Math.max(0.1, 1.25 * Extent.of(solids()).size().length());
    }

    /** Its own marks, such as a goal. */
    default List<Overlay> overlays() {
        return List.of();
    }
}
