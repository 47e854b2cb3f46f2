package dev.canter.trainer.folder;

import dev.canter.common.files.FolderGuard;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Detects that a folder was moved or deleted by the inode of its lock file, or of the folder itself. */
final class InodeFolderGuard extends FolderGuard {
    private static final Set<InodeFolderGuard> LOCKS = ConcurrentHashMap.newKeySet();

    /** The lock file, or without a lock the folder itself. */
    private final Path marker;

    private final Object identity;

    /** Holds the marker open, so that the system cannot give its inode number to a new file. */
    private final Closeable handle;

    private InodeFolderGuard(Path folder, Path marker, Closeable handle) throws IOException {
        super(folder, handle instanceof FileChannel);
        this.marker = marker;
        this.handle = handle;
        identity = identityOf(marker);
    }

    /** Guards an existing folder that other processes may write to as well. */
    @SuppressWarnings("StreamResourceLeak") // closed with the guard
    static FolderGuard of(Path folder) throws IOException {
        return new InodeFolderGuard(folder, folder, Files.newDirectoryStream(folder)).activate();
    }

    /**
     * Guards an existing folder, and locks a file in it. The system releases the lock however the process ends.
     *
     * @return empty if this process or another holds the lock already
     */
    static synchronized Optional<FolderGuard> lock(Path folder, String lockName) throws IOException {
        Path file = folder.resolve(lockName);
        check(file);
        // A process loses its lock by closing any handle to the file, so it must not even open the file twice.
        if (Files.exists(file)) {
            Object existing = identityOf(file);
            if (LOCKS.stream().anyMatch(guard -> guard.identity.equals(existing))) return Optional.empty();
        }
        FileChannel channel = FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
        try {
            if (channel.tryLock() != null) {
                var guard = new InodeFolderGuard(folder, file, channel);
                LOCKS.add(guard);
                return Optional.of(guard.activate());
            }
        } catch (IOException e) {
            channel.close();
            throw e;
        }
        channel.close();
        return Optional.empty();
    }

    @Override
    protected boolean isInPlace(Path file) throws IOException {
        try {
            // When the working folder itself is moved, relative paths follow it and absolute ones do not.
            return identity.equals(identityOf(file.isAbsolute() ? marker.toAbsolutePath() : marker));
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
            LOCKS.remove(this);
            super.close();
        }
    }
}
