package dev.canter.env.scene;

/** A row that makes its own pictures, such as an agent's view beside a map. Several rows are tiled. */
public non-sealed interface Paintable extends Visible {
    /** What it looks like now. A frame of another size than the one wished for is scaled to fit. */
    Frame paint(int width, int height);
}
