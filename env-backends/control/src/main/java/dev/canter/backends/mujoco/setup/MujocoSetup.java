package dev.canter.backends.mujoco.setup;

import dev.canter.backends.mujoco.binding.MujocoLibrary;
import dev.canter.env.install.CachedInstallation;
import dev.canter.env.install.Conda;
import dev.canter.env.install.UserCache;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** An installation of MuJoCo and of Gymnasium's models, which {@code canter setup mujoco} makes. */
public record MujocoSetup(Path folder) {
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

    /** Fetches the library and the models, unless they are installed. Several processes may call this at once. */
    public void install(Consumer<String> progress) {
        var installation = new CachedInstallation(
                "MuJoCo", folder, List.of(folder.relativize(library()), Path.of("models", "hopper.xml")));
        if (installation.isComplete()) return;
        String release = "MuJoCo " + MujocoLibrary.VERSION;
        Conda conda =
                Conda.find("MuJoCo", "point MUJOCO_LIBRARY at the library of " + release + " and env.model at a model");
        installation.install(release + " and Gymnasium's models", progress, scratch -> stage(conda, scratch));
    }

    private static Path stage(Conda conda, Path scratch) throws IOException {
        Path engine = conda.create(scratch.resolve("engine"), "libmujoco=" + MujocoLibrary.VERSION);
        // Only Gymnasium's model files are needed, so Python and its other dependencies are left out.
        Path models = findModels(conda.create(scratch.resolve("gymnasium"), "gymnasium=1", "--no-deps"));
        Path staged = Files.createDirectory(scratch.resolve("staged"));
        Files.move(engine.resolve("lib"), staged.resolve("lib"));
        Files.move(models, staged.resolve("models"));
        return staged;
    }

    private static Path findModels(Path prefix) throws IOException {
        try (Stream<Path> found = Files.find(prefix, 8, (path, _) -> path.endsWith(MODELS))) {
            return found.findFirst().orElseThrow(() -> new IOException("the gymnasium package has no " + MODELS));
        }
    }
}
