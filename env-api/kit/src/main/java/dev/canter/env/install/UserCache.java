package dev.canter.env.install;

import java.nio.file.Path;
import java.util.Optional;

/** The user's cache folder, which all of Canter's checkouts and versions share. */
public final class UserCache {
    private UserCache() {}

    /** Canter's folder in the cache. It may not exist yet. */
    public static Path folder() {
        return variable("XDG_CACHE_HOME")
                .map(Path::of)
                .orElseGet(() -> Path.of(variable("HOME").orElse(System.getProperty("user.home")), ".cache"))
                .toAbsolutePath()
                .resolve("canter");
    }

    /** The value of an environment variable, unless it is unset or empty. */
    public static Optional<String> variable(String name) {
        return Optional.ofNullable(System.getenv(name)).filter(value -> !value.isEmpty());
    }
}
