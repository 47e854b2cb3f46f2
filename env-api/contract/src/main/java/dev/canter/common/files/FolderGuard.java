package dev.canter.common.files;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/**
 * Protects a run's folder while it is in use. If the folder is moved or deleted, {@link OutputFiles} refuses every
 * write of this process under the old path, where another run may be by then. The trainer implements the detection.
 */
public abstract class FolderGuard implements AutoCloseable {
    private static final List<FolderGuard> ACTIVE = new CopyOnWriteArrayList<>();

    private final Path folder;
    private final Path absoluteFolder;
    private final boolean locked;

    /** {@code locked} says that this process has locked the folder, and so may replace any file in it. */
    protected FolderGuard(Path folder, boolean locked) {
        this.folder = folder;
        this.locked = locked;
        absoluteFolder = folder.toAbsolutePath().normalize();
    }

    /** Throws {@link FolderMovedException} if a guarded folder above {@code path} is no longer in its place. */
    public static void check(Path path) throws IOException {
        for (FolderGuard guard : ACTIVE) {
            if (guard.covers(path) && !guard.isInPlace(path)) throw new FolderMovedException(guard.folder);
        }
    }

    static boolean isLocked(Path path) {
        return ACTIVE.stream().anyMatch(guard -> guard.locked && guard.covers(path));
    }

    /** Whether a write to {@code file} would still reach the original folder. */
    protected abstract boolean isInPlace(Path file) throws IOException;

    /** Starts to guard the folder, until this is closed. */
    protected final FolderGuard activate() {
        ACTIVE.add(this);
        return this;
    }

    private boolean covers(Path path) {
        return path.toAbsolutePath().normalize().startsWith(absoluteFolder);
    }

    @Override
    public void close() {
        ACTIVE.remove(this);
    }
}
