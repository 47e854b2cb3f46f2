package dev.canter.env.scene;

/**
 * One row of an environment that can be shown in a window or a video. An {@code Env} implements one of the two kinds,
 * and a {@code VectorEnv} returns one for each row. No method may change the simulation or draw a random number.
 */
public sealed interface Visible permits Drawable, Paintable {
    /** The simulated seconds of one step, which set the pace of a window and the frame rate of a video. */
    default double stepSeconds() {
        return 1 / 30.0;
    }
}
