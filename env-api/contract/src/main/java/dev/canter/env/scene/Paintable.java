package dev.canter.env.scene;

/** A row that paints its own pictures, such as an agent's view beside a map. Several rows are tiled. */
public non-sealed interface Paintable extends Visible {
    /** A picture of the row as it is now. A frame of another size than the requested one is scaled to fit. */
    Frame paint(int width, int height);
}
