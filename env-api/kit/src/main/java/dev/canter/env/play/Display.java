package dev.canter.env.play;

import java.util.Optional;

/** Opens windows. The built-in backends provide one as a service. */
public interface Display {
    /** Why no window can be opened here, if that is so. */
    Optional<String> obstacle();

    PlayWindow open(String title, int width, int height);
}
