package dev.canter.backends.mujoco.setup;

import dev.canter.backends.mujoco.binding.Library;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Where MuJoCo and Gymnasium's models are installed, and how. The folder appears whole or not at all: it is filled
 * under another name, and its libraries find each other wherever they lie.
 */
public record MujocoSetup(Path folder) {
    private static final String UNFINISHED = ".unfinished-";
    private static final Path MODELS = Path.of("gymnasium", "envs", "mujoco", "assets");

    /** The one in the user's cache. */
    public static MujocoSetup inCache() {
        Path cache = variable("XDG_CACHE_HOME")
                .map(Path::of)
                .orElseGet(() -> Path.of(variable("HOME").orElse(System.getProperty("user.home")), ".cache"));
        return new MujocoSetup(cache.toAbsolutePath().resolve("canter", "mujoco-3.12"));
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

    /** Fetches both from conda-forge, unless they are there. Several processes may do so at once. */
    public void install(Consumer<String> notes) {
        if (isComplete()) return;
        Conda conda = Conda.find();
        try {
            Files.createDirectories(cache());
            try (FileChannel lock =
                    FileChannel.open(sibling(".lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
                boolean alone = acquire(lock, notes);
                if (isComplete()) return;
                if (alone) removeUnfinished();
                notes.accept("fetching MuJoCo " + Library.VERSION + " and Gymnasium's models from conda-forge into "
                        + folder);
                fetch(conda, Files.createTempDirectory(cache(), folder.getFileName() + UNFINISHED));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(
                    "MuJoCo could not be installed in " + folder + ": " + e + ". XDG_CACHE_HOME chooses another place",
                    e);
        }
    }

    private void fetch(Conda conda, Path scratch) throws IOException {
        try {
            Path engine = conda.create(scratch.resolve("engine"), "libmujoco=" + Library.VERSION);
            // Only its model files are wanted, and not Python.
            Path gymnasium = conda.create(scratch.resolve("gymnasium"), "gymnasium=1", "--no-deps");
            var staged = new MujocoSetup(Files.createDirectory(scratch.resolve("staged")));
            Files.move(engine.resolve("lib"), staged.folder.resolve("lib"));
            Files.move(findModels(gymnasium), staged.models());
            if (isComplete()) return;
            if (Files.exists(folder)) Files.move(folder, scratch.resolve("damaged"));
            Files.move(staged.folder, folder, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            remove(scratch);
        }
    }

    /** A cluster's file system may refuse locks. Then the work may be done twice, which does no harm. */
    private static boolean acquire(FileChannel lock, Consumer<String> notes) {
        try {
            if (lock.tryLock() != null) return true;
            notes.accept("waiting for another process, which is installing MuJoCo");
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
            leftovers.forEach(MujocoSetup::remove);
        }
    }

    /** What cannot be removed now, as the installer of a killed process still writes to it, is only in the way. */
    private static void remove(Path tree) {
        File[] children = Files.isSymbolicLink(tree) ? null : tree.toFile().listFiles();
        if (children != null) Arrays.stream(children).map(File::toPath).forEach(MujocoSetup::remove);
        tree.toFile().delete();
    }

    private Path cache() {
        return Objects.requireNonNull(folder.toAbsolutePath().getParent());
    }

    private Path sibling(String suffix) {
        return folder.resolveSibling(folder.getFileName() + suffix);
    }

    static Optional<String> variable(String name) {
        return Optional.ofNullable(System.getenv(name)).filter(value -> !value.isEmpty());
    }
}
