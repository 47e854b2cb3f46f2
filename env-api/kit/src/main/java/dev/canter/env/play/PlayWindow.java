package dev.canter.env.play;

import dev.canter.env.scene.Camera;
import dev.canter.env.scene.Frame;

/** A window that shows frames and reports the user's input. Only one thread at a time may call it. */
public interface PlayWindow extends AutoCloseable {
    /** Throws {@link RenderClosedException} if the user has closed the window. */
    void show(Frame frame);

    /** Returns {@code camera}, orbited and zoomed by the user's input since the last call. */
    Camera steer(Camera camera);

    boolean isPaused();

    /** The present width of the drawing area, in pixels. */
    int width();

    int height();

    @Override
    void close();
}
