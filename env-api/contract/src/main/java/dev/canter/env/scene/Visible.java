package dev.canter.env.scene;

/**
 * One row of an environment, as something to look at. An {@code Env} implements one of the two kinds, and a
 * {@code VectorEnv} returns one for each row. No method may change what later steps do, or draw a random number.
 */
public sealed interface Visible permits Drawable, Paintable {
    /** The seconds that one step stands for, which set the pace of a window and the frame rate of a video. */
    default double stepSeconds() {
        return 1 / 30.0;
    }
}
