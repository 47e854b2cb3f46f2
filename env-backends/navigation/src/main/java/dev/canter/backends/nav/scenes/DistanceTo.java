package dev.canter.backends.nav.scenes;

/** What the distance to the goal is measured to. */
public enum DistanceTo {
    /** The nearest goal's own position. */
    POINT,
    /** The nearest place from which a goal can be seen. */
    VIEW_POINTS
}
