package dev.canter.env.play;

import dev.canter.env.scene.Camera;
import dev.canter.env.scene.Frame;

/** Shows frames, and reports what the user does. One thread at a time calls it. */
public interface PlayWindow extends AutoCloseable {
    /** Throws {@link RenderClosedException} if the user has closed the window. */
    void show(Frame frame);

    /** Moves {@code camera} as the user has asked since the last call. */
    Camera steer(Camera camera);

    boolean isPaused();

    /** The pixels across that it now has room for. */
    int width();

    int height();

    @Override
    void close();
}
