package dev.canter.env.play;

import java.util.Optional;

/** Opens windows for a {@link Playback}. {@code canter-env-backends} provides one as a service. */
public interface Display {
    /** The reason why no window can be opened, such as a missing display; empty if one can. */
    Optional<String> obstacle();

    PlayWindow open(String title, int width, int height);
}
