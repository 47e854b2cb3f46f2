package dev.canter.env.play;

import java.nio.file.Path;

/** Writes video files for a {@link Playback}. {@code canter-trainer-core} provides one for MP4 as a service. */
@FunctionalInterface
public interface VideoEncoder {
    FrameSink open(Path file, int framesPerSecond);
}
