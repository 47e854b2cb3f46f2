package dev.canter.env.play;

import dev.canter.env.scene.Frame;
import org.jspecify.annotations.Nullable;

/** Called by a {@link Playback} with each frame, before it is shown or encoded. */
@FunctionalInterface
public interface FrameHook {
    /** Returns a replacement of the same size, or null to keep the frame. */
    @Nullable
    Frame onFrame(long index, Frame frame);
}
