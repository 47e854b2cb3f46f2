package dev.canter.common.files;

import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;

/**
 * Detects that a run's folder was moved or deleted while in use. From then until the guard is closed,
 * {@link OutputFiles} refuses every write of this process under the old path, where another run may be by then.
 */
public final class FolderGuard implements AutoCloseable {
    private static final List<FolderGuard> OPEN = new CopyOnWriteArrayList<>();

    private final Path folder;
    private final Path absoluteFolder;

    /** The lock file, or without a lock the folder itself. */
    private final Path marker;

    private final Object identity;

    /** Holds the marker open, so that the system cannot give its inode number to a new file. */
    private final Closeable handle;

    private FolderGuard(Path folder, Path marker, Closeable handle) throws IOException {
        this.folder = folder;
        this.marker = marker;
        this.handle = handle;
        absoluteFolder = folder.toAbsolutePath().normalize();
        identity = identityOf(marker);
    }

    /** Guards an existing folder that other processes may write to as well. */
    @SuppressWarnings("StreamResourceLeak") // closed with the guard
    public static FolderGuard of(Path folder) throws IOException {
        return register(new FolderGuard(folder, folder, Files.newDirectoryStream(folder)));
    }

    /**
     * Guards an existing folder, and locks a file in it. The system releases the lock however the process ends.
     *
     * @return empty if this process or another holds the lock already
     */
    public static synchronized Optional<FolderGuard> lock(Path folder, String lockName) throws IOException {
        Path file = folder.resolve(lockName);
        check(file);
        // A process loses its lock by closing any handle to the file, so it must not even open the file twice.
        if (Files.exists(file)) {
            Object existing = identityOf(file);
            if (OPEN.stream().anyMatch(guard -> guard.identity.equals(existing))) return Optional.empty();
        }
        FileChannel channel = FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
        try {
            if (channel.tryLock() != null) return Optional.of(register(new FolderGuard(folder, file, channel)));
        } catch (IOException e) {
            channel.close();
            throw e;
        }
        channel.close();
        return Optional.empty();
    }

    private static FolderGuard register(FolderGuard guard) {
        OPEN.add(guard);
        return guard;
    }

    /** Throws {@link FolderMovedException} if a guarded folder above {@code path} is no longer in its place. */
    public static void check(Path path) throws IOException {
        for (FolderGuard guard : OPEN) {
            if (guard.covers(path) && !guard.isInPlace(path)) throw new FolderMovedException(guard.folder);
        }
    }

    static boolean isLocked(Path path) {
        return OPEN.stream().anyMatch(guard -> guard.covers(path) && guard.handle instanceof FileChannel);
    }

    private boolean covers(Path path) {
        return path.toAbsolutePath().normalize().startsWith(absoluteFolder);
    }

    private boolean isInPlace(Path written) throws IOException {
        try {
            // When the working folder itself is moved, relative paths follow it and absolute ones do not.
            return identity.equals(identityOf(written.isAbsolute() ? marker.toAbsolutePath() : marker));
        } catch (NoSuchFileException gone) {
            return false;
        }
    }

    private static Object identityOf(Path path) throws IOException {
        Object key = Files.readAttributes(path, BasicFileAttributes.class).fileKey();
        return key != null ? key : path.toRealPath();
    }

    @Override
    public void close() {
        try {
            handle.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } finally {
            OPEN.remove(this);
        }
    }
}
