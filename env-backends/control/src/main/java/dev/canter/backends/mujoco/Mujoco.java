package dev.canter.backends.mujoco;

import dev.canter.backends.mujoco.binding.MjcfCompiler;
import dev.canter.backends.mujoco.binding.MujocoLibrary;
import dev.canter.backends.mujoco.internal.ModelFiles;
import dev.canter.backends.mujoco.setup.MujocoSetup;
import dev.canter.common.BadInputException;
import dev.canter.common.validation.Problems;
import dev.canter.env.install.UserCache;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Creates a {@link MujocoEngine} for an MJCF model. It uses the MuJoCo library that {@code MUJOCO_LIBRARY} names, or
 * else the one that {@code canter setup mujoco} installed. A missing or wrong library, or a model that cannot be used,
 * causes a {@link BadInputException}.
 */
public final class Mujoco {
    /** The only version of MuJoCo that is supported. */
    public static final String VERSION = MujocoLibrary.VERSION;

    private static final Map<CacheKey, CompiledModel> COMPILED = new HashMap<>();
    private static @Nullable MujocoLibrary library;

    /** Includes the model's text and the modification times of its files, so that an edited model is compiled again. */
    private record CacheKey(String name, String text, List<Long> modified, double timestep) {}

    private Mujoco() {}

    /** Whether there is a library to load. */
    public static boolean isInstalled() {
        return Files.isRegularFile(libraryFile());
    }

    /**
     * Loads the library, which the first engine would otherwise do, and returns its file. Call this before ONNX Runtime
     * or a run on a GPU starts, because those load the system's C++ library, which may be too old for MuJoCo.
     */
    public static Path load() {
        return library().file();
    }

    /** Creates an engine for the model in a file. A timestep of 0 keeps the model's own. */
    public static MujocoEngine engine(Path model, double timestep) {
        MujocoLibrary loaded = library();
        Path file = model.toAbsolutePath().normalize();
        List<Long> modified = ModelFiles.of(file).stream()
                .map(part -> part.toFile().lastModified())
                .toList();
        return engine(
                new CacheKey(file.toString(), read(file), modified, timestep),
                () -> CompiledModel.of(
                        MjcfCompiler.compile(loaded, file, timestep), file.toString(), Optional.of(file)));
    }

    /** Creates an engine for a model given as text. Error messages refer to it as {@code name}. */
    public static MujocoEngine engine(String name, String mjcf, double timestep) {
        return engine(
                new CacheKey(name, mjcf, List.of(), timestep),
                () -> CompiledModel.of(MjcfCompiler.compile(library(), name, mjcf, timestep), name, Optional.empty()));
    }

    /** A model is compiled once, and shared by all engines of the process. */
    private static synchronized MujocoEngine engine(CacheKey key, Supplier<CompiledModel> compiler) {
        boolean valid = key.timestep >= 0 && Double.isFinite(key.timestep);
        Problems.check(valid, "the timestep", key.timestep, "above 0, or 0 for the model's own");
        return new MujocoEngine(library(), COMPILED.computeIfAbsent(key, _ -> compiler.get()));
    }

    private static synchronized MujocoLibrary library() {
        if (library == null) library = MujocoLibrary.open(libraryFile());
        return library;
    }

    private static Path libraryFile() {
        return UserCache.variable("MUJOCO_LIBRARY")
                .map(Path::of)
                .orElseGet(() -> MujocoSetup.inCache().library());
    }

    private static String read(Path file) {
        try {
            return Files.readString(file, StandardCharsets.ISO_8859_1);
        } catch (IOException e) {
            String reason = Files.exists(file) ? "cannot be read (" + e.getMessage() + ")" : "does not exist";
            throw new BadInputException("the model " + file + " " + reason + "; point env.model at an MJCF file", e);
        }
    }
}
