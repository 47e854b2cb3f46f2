package dev.canter.env.play;

import java.nio.file.Path;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * What a {@link Playback} will do, with its mode resolved.
 *
 * @param mode never {@link PlayMode#AUTO}
 * @param steps empty for a window that plays until it is closed
 * @param renderer the renderer's name, for information only
 */
public record PlayPlan(PlayMode mode, OptionalLong steps, Optional<Path> outputVideo, String renderer) {
    public boolean headless() {
        return mode != PlayMode.INTERACTIVE;
    }

    public boolean recordVideo() {
        return mode == PlayMode.RECORD;
    }
}
