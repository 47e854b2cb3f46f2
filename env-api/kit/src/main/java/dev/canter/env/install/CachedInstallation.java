package dev.canter.env.install;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;

/**
 * A folder in the user's cache that {@code canter setup} fills. It appears whole or not at all: it is filled under
 * another name and then renamed. That works because conda's libraries refer to each other by relative paths.
 *
 * @param files those that a complete installation has, relative to its folder
 */
public record CachedInstallation(String product, Path folder, List<Path> files) {
    private static final String UNFINISHED = ".unfinished-";

    /** Fetches the content of an installation. */
    public interface Recipe {
        /** Returns a folder inside {@code scratch} that holds it. */
        Path stageIn(Path scratch) throws IOException;
    }

    public boolean isComplete() {
        return files.stream().map(folder::resolve).allMatch(Files::isRegularFile);
    }

    /** Fetches {@code content}, unless it is installed. Several processes may call this at once. */
    public void install(String content, Consumer<String> progress, Recipe recipe) {
        try {
            Files.createDirectories(cache());
            try (FileChannel lock =
                    FileChannel.open(Path.of(folder + ".lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
                boolean locked = tryToLock(lock, progress);
                if (isComplete()) return;
                if (locked) removeUnfinished();
                progress.accept("fetching " + content + " from conda-forge into " + folder);
                build(Files.createTempDirectory(cache(), folder.getFileName() + UNFINISHED), recipe);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(
                    product + " could not be installed in " + folder + ": " + e
                            + ". XDG_CACHE_HOME chooses another place",
                    e);
        }
    }

    /** Builds the installation inside {@code scratch}, which the next setup removes if this process is killed. */
    void build(Path scratch, Recipe recipe) throws IOException {
        try {
            Path staged = recipe.stageIn(scratch);
            if (isComplete()) return;
            if (Files.exists(folder)) Files.move(folder, scratch.resolve("damaged"));
            Files.move(staged, folder);
        } catch (FileAlreadyExistsException e) {
            // Without file locks, another process may have finished its installation first.
            if (!isComplete()) throw e;
        } finally {
            deleteTree(scratch);
        }
    }

    /** Returns false if the file system has no locks, as on some clusters. Two processes may then both fetch. */
    private boolean tryToLock(FileChannel lock, Consumer<String> progress) {
        try {
            if (lock.tryLock() != null) return true;
            progress.accept("waiting for another process, which is installing " + product);
            return lock.lock() != null;
        } catch (IOException refused) {
            return false;
        }
    }

    private void removeUnfinished() throws IOException {
        try (var leftovers = Files.newDirectoryStream(cache(), folder.getFileName() + UNFINISHED + "*")) {
            leftovers.forEach(CachedInstallation::deleteTree);
        }
    }

    /** Ignores failures: the installer of a killed process may still write to the tree, and leftovers do no harm. */
    private static void deleteTree(Path tree) {
        File[] children = Files.isSymbolicLink(tree) ? null : tree.toFile().listFiles();
        if (children != null) Arrays.stream(children).map(File::toPath).forEach(CachedInstallation::deleteTree);
        tree.toFile().delete();
    }

    private Path cache() {
        return Objects.requireNonNull(folder.toAbsolutePath().getParent());
    }
}
