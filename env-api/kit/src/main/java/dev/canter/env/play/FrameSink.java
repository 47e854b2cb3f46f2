package dev.canter.env.play;

import dev.canter.env.scene.Frame;

/** Receives the frames of one recording, which all have the same size. */
@FunctionalInterface
public interface FrameSink extends AutoCloseable {
    void accept(Frame frame);

    /** Called after the last frame, to complete the recording. */
    default void finish() {}

    /** Discards the recording, unless {@link #finish} was called. */
    @Override
    default void close() {}
}
