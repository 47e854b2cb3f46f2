package dev.canter.env.play;

import java.util.Optional;
import java.util.ServiceLoader;

/** Finds what other modules provide for playback. */
final class Services {
    private Services() {}

    static <T> Optional<T> first(Class<T> type) {
        return ServiceLoader.load(type).findFirst();
    }
}
