package dev.canter.backends.mujoco;

import dev.canter.backends.mujoco.binding.Library;
import dev.canter.backends.mujoco.binding.Spec;
import dev.canter.backends.mujoco.setup.MujocoSetup;
import dev.canter.common.BadInputException;
import dev.canter.common.internal.Problems;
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
 * Makes engines of MJCF models. The library is the one that {@code MUJOCO_LIBRARY} names, or else the one that
 * {@code canter setup mujoco} installed. A missing or wrong library, and a model that cannot be used, are
 * {@link BadInputException}s.
 */
public final class Mujoco {
    public static final String VERSION = Library.VERSION;

    private static final Map<Source, Compiled> COMPILED = new HashMap<>();
    private static @Nullable Library library;

    /** The text, and the times of its includes and assets, are in the key so that an edited model is compiled again. */
    private record Source(String name, String text, List<Long> modified, double timestep) {}

    private Mujoco() {}

    /** Whether there is a library to load. */
    public static boolean isInstalled() {
        return Files.isRegularFile(libraryFile());
    }

    /**
     * Loads the library, as the first engine would, and tells its file. Do so before ONNX Runtime starts: that brings
     * in the system's C++ library, which may be too old for MuJoCo.
     */
    public static Path load() {
        return library().file();
    }

    /** The engine of a model's file. A timestep of 0 keeps the model's own. */
    public static MujocoEngine engine(Path model, double timestep) {
        Library loaded = library();
        Path file = model.toAbsolutePath().normalize();
        return engine(
                new Source(
                        file.toString(),
                        read(file),
                        ModelFiles.of(file).stream()
                                .map(part -> part.toFile().lastModified())
                                .toList(),
                        timestep),
                () -> Compiled.of(Spec.compile(loaded, file, timestep), file.toString(), Optional.of(file)));
    }

    /** The engine of a model given as text, which messages call {@code name}. */
    public static MujocoEngine engine(String name, String mjcf, double timestep) {
        return engine(
                new Source(name, mjcf, List.of(), timestep),
                () -> Compiled.of(Spec.compile(library(), name, mjcf, timestep), name, Optional.empty()));
    }

    /** A model is compiled once, and shared by all engines of the process. */
    private static synchronized MujocoEngine engine(Source source, Supplier<Compiled> compiler) {
        new Problems()
                .require(
                        source.timestep >= 0 && Double.isFinite(source.timestep),
                        "the timestep",
                        source.timestep,
                        "above 0, or 0 for the model's own")
                .throwIfAny();
        return new MujocoEngine(library(), COMPILED.computeIfAbsent(source, _ -> compiler.get()));
    }

    private static synchronized Library library() {
        if (library == null) library = Library.open(libraryFile());
        return library;
    }

    private static Path libraryFile() {
        String own = System.getenv("MUJOCO_LIBRARY");
        return own == null || own.isEmpty() ? MujocoSetup.inCache().library() : Path.of(own);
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
