package dev.canter.apps;

import dev.canter.common.BadInputException;
import dev.canter.common.internal.FileErrors;
import dev.canter.transport.ranks.RankPlacement;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;

/**
 * A temporary run folder for {@code bench} and {@code doctor}.
 *
 * @param owned whether this process deletes the folder when it closes it
 */
record ScratchFolder(Path path, boolean owned) implements AutoCloseable {
    /** A folder for all ranks of a launch. It lies in the working folder, because their machines share that. */
    static ScratchFolder sharedBy(RankPlacement launch) {
        return new ScratchFolder(Path.of("canter-scratch-" + launch.attempt()), launch.rank() == 0);
    }

    static ScratchFolder local() {
        try {
            return new ScratchFolder(Files.createTempDirectory("canter-"), true);
        } catch (IOException e) {
            throw new BadInputException(
                    "cannot make a folder in " + System.getProperty("java.io.tmpdir") + ": " + FileErrors.reason(e)
                            + "; name another with -Djava.io.tmpdir=DIR in CANTER_JAVA_OPTS",
                    e);
        }
    }

    @Override
    public void close() {
        if (owned) delete(path.toFile());
    }

    /** Ignores failures, as other ranks may be removing their own files at the same moment. */
    private static void delete(File file) {
        for (File child : Objects.requireNonNullElse(file.listFiles(), new File[0])) delete(child);
        file.delete();
    }
}
