package dev.canter.transport;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.Random;

/**
 * Creates and removes the files behind the memory that is shared with worker processes and local ranks. Such a file is
 * unlinked as soon as all processes have mapped it, so nothing is left behind if they are killed later.
 */
public final class SharedFiles {
    private static final String PREFIX = "canter-channel-";

    private SharedFiles() {}

    /** A unique path in {@code folder}, for {@link #create}. */
    public static Path newPath(Path folder) {
        String random = HexFormat.of().toHexDigits(new Random().nextLong());
        return folder.toAbsolutePath().resolve(PREFIX + ProcessHandle.current().pid() + "-" + random);
    }

    /**
     * Maps a new file that only this user can open. First removes the abandoned files in the same folder, which remain
     * when a parent and its child are both killed while the child starts.
     */
    public static MappedFile create(Path path, long size) throws IOException {
        try (DirectoryStream<Path> files = Files.newDirectoryStream(path.resolveSibling(""), PREFIX + "*")) {
            for (Path file : files) {
                if (isAbandoned(file)) deleteQuietly(file);
            }
        }
        return MappedFile.createPrivate(path, size);
    }

    /** A creator locks its file before it writes to it, so an empty file without a lock may still be in use. */
    private static boolean isAbandoned(Path file) {
        try {
            return Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS)
                    && Files.size(file) > 0
                    && !MappedFile.inspect(file, (_, creatorIsAlive) -> creatorIsAlive);
        } catch (IOException goneOrAnotherUsers) {
            return false;
        }
    }

    /** Deletes a file or an empty folder, and ignores any failure. */
    public static void deleteQuietly(Path file) {
        var _ = file.toFile().delete();
    }

    /** Closes {@code file}, for callers that cannot throw a checked exception. */
    public static void unmap(MappedFile file) {
        try {
            file.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
