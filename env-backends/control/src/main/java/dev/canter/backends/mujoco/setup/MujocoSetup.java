package dev.canter.backends.mujoco.setup;

import dev.canter.backends.mujoco.binding.MujocoLibrary;
import dev.canter.env.install.UserCache;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * An installation of MuJoCo and of Gymnasium's models, which {@code canter setup mujoco} makes. The folder appears
 * whole or not at all: it is filled under another name and then renamed. That works because conda's libraries refer to
 * each other by relative paths.
 */
public record MujocoSetup(Path folder) {
    private static final String UNFINISHED = ".unfinished-";
    private static final Path MODELS = Path.of("gymnasium", "envs", "mujoco", "assets");

    /** The installation in the user's cache folder, which may not exist yet. */
    public static MujocoSetup inCache() {
        return new MujocoSetup(UserCache.folder().resolve("mujoco-3.12"));
    }

    public Path library() {
        return folder.resolve("lib", System.mapLibraryName("mujoco"));
    }

    public Path models() {
        return folder.resolve("models");
    }

    public boolean isComplete() {
        return Files.isRegularFile(library()) && Files.isRegularFile(models().resolve("hopper.xml"));
    }

    /** Fetches the library and the models, unless they are installed. Several processes may call this at once. */
    public void install(Consumer<String> progress) {
        if (isComplete()) return;
        Conda conda = Conda.find();
        try {
            Files.createDirectories(cache());
            try (FileChannel lock =
                    FileChannel.open(Path.of(folder + ".lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
                boolean locked = tryToLock(lock, progress);
                if (isComplete()) return;
                if (locked) removeUnfinished();
                progress.accept("fetching MuJoCo " + MujocoLibrary.VERSION
                        + " and Gymnasium's models from conda-forge into " + folder);
                fetch(conda, Files.createTempDirectory(cache(), folder.getFileName() + UNFINISHED));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(
                    "MuJoCo could not be installed in " + folder + ": " + e + ". XDG_CACHE_HOME chooses another place",
                    e);
        }
    }

    /** Builds the installation inside {@code scratch}, which the next setup removes if this process is killed. */
    void fetch(Conda conda, Path scratch) throws IOException {
        try {
            Path engine = conda.create(scratch.resolve("engine"), "libmujoco=" + MujocoLibrary.VERSION);
            // Only Gymnasium's model files are needed, so Python and its other dependencies are left out.
            Path models = findModels(conda.create(scratch.resolve("gymnasium"), "gymnasium=1", "--no-deps"));
            Path staged = Files.createDirectory(scratch.resolve("staged"));
            Files.move(engine.resolve("lib"), staged.resolve("lib"));
            Files.move(models, staged.resolve("models"));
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

    /** Returns false if the file system has no locks, as on some clusters. Two processes may then both fetch MuJoCo. */
    private static boolean tryToLock(FileChannel lock, Consumer<String> progress) {
        try {
            if (lock.tryLock() != null) return true;
            progress.accept("waiting for another process, which is installing MuJoCo");
            return lock.lock() != null;
        } catch (IOException refused) {
            return false;
        }
    }

    private static Path findModels(Path prefix) throws IOException {
        try (Stream<Path> found = Files.find(prefix, 8, (path, _) -> path.endsWith(MODELS))) {
            return found.findFirst().orElseThrow(() -> new IOException("the gymnasium package has no " + MODELS));
        }
    }

    private void removeUnfinished() throws IOException {
        try (var leftovers = Files.newDirectoryStream(cache(), folder.getFileName() + UNFINISHED + "*")) {
            leftovers.forEach(MujocoSetup::deleteTree);
        }
    }

    /** Ignores failures: the installer of a killed process may still write to the tree, and leftovers do no harm. */
    private static void deleteTree(Path tree) {
        File[] children = Files.isSymbolicLink(tree) ? null : tree.toFile().listFiles();
        if (children != null) Arrays.stream(children).map(File::toPath).forEach(MujocoSetup::deleteTree);
        tree.toFile().delete();
    }

    private Path cache() {
        return Objects.requireNonNull(folder.toAbsolutePath().getParent());
    }
}
