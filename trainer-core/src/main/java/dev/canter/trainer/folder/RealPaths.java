package dev.canter.trainer.folder;

import java.io.IOException;
import java.nio.file.Path;

/** Compares paths with their symbolic links resolved. The files need not exist. */
final class RealPaths {
    private RealPaths() {}

    /** Absolute, with symbolic links resolved as far as the path exists. */
    static Path of(Path path) {
        try {
            return path.toAbsolutePath().toFile().getCanonicalFile().toPath();
        } catch (IOException unresolvable) {
            // Writing there fails too, and reports the cause.
            return path.toAbsolutePath().normalize();
        }
    }

    static boolean same(Path one, Path other) {
        return of(one).equals(of(other));
    }

    static boolean isWithin(Path path, Path folder) {
        return of(path).startsWith(of(folder));
    }
}
