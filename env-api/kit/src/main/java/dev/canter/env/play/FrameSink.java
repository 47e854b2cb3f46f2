package dev.canter.env.play;

import dev.canter.env.scene.Frame;

/** Takes the frames of one recording, all of one size. */
@FunctionalInterface
public interface FrameSink extends AutoCloseable {
    void accept(Frame frame);

    /** The recording is complete. */
    default void finish() {}

    /** Without {@link #finish} before it, the recording is given up. */
    @Override
    default void close() {}
}
