package dev.canter.backends.nav.scenes;

import dev.canter.backends.nav.gltf.GltfReader;
import dev.canter.backends.nav.gltf.StageConfig;
import dev.canter.backends.nav.house.HouseGenerator;
import dev.canter.backends.nav.mesh.Mesh;
import dev.canter.common.BadInputException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Identifies a scene, which is a generated house or a file, and loads its mesh. */
public sealed interface SceneId {
    String BUILTIN = "builtin:";

    /** Parses a scene's name in an episode file or a command. A relative path is resolved against {@code folder}. */
    static SceneId parse(String text, Path folder) {
        Matcher house = House.NAME.matcher(text);
        if (house.matches()) return new House(house.group(1).equals("val"), Integer.parseInt(house.group(2)));
        if (text.startsWith(BUILTIN)) {
            throw new BadInputException("there is no scene " + text
                    + "; generated ones are named as builtin:house-train-0 and builtin:house-val-0");
        }
        try {
            return new File(folder.resolve(text.replaceFirst("^data/scene_datasets/", ""))
                    .normalize());
        } catch (InvalidPathException e) {
            throw new BadInputException("a scene cannot be named so: " + e.getMessage(), e);
        }
    }

    /** An ObjectNav file lists goals by the scene's file name, so two scenes with the same one would share goals. */
    static void requireDifferentFileNames(List<SceneId> scenes, Path episodeFile) {
        Map<String, SceneId> byName = new HashMap<>();
        for (SceneId scene : scenes) {
            SceneId other = byName.putIfAbsent(scene.fileName(), scene);
            if (other == null || other.equals(scene)) continue;
            throw new BadInputException(episodeFile + " cannot hold ObjectNav episodes of both " + other + " and "
                    + scene + ", as goals are listed by the name of a scene's file; rename one of the scenes");
        }
    }

    /** A cache key for any file, which changes when the file is rewritten. */
    static String versionOf(Path path) {
        return path.toAbsolutePath() + " " + path.toFile().length() + " "
                + path.toFile().lastModified();
    }

    /** The name of the scene's file, without its folder. */
    String fileName();

    /** The file name without its last extension. */
    default String name() {
        return fileName().replaceFirst("\\.[^.]*$", "");
    }

    Mesh load();

    /** A cache key, which changes when the scene does. */
    String version();

    /** A generated house. Training and validation houses have different seeds, so they never coincide. */
    record House(boolean validation, int number) implements SceneId {
        private static final Pattern NAME = Pattern.compile(BUILTIN + "house-(train|val)-(\\d{1,9})");

        public long seed() {
            return 2L * number + (validation ? 1 : 0);
        }

        @Override
        public String fileName() {
            return toString();
        }

        @Override
        public String name() {
            return toString().substring(BUILTIN.length());
        }

        @Override
        public Mesh load() {
            return HouseGenerator.build(seed());
        }

        @Override
        public String version() {
            return toString();
        }

        @Override
        public String toString() {
            return BUILTIN + "house-" + (validation ? "val-" : "train-") + number;
        }
    }

    /** A glTF or GLB file. */
    record File(Path path) implements SceneId {
        @Override
        public String fileName() {
            return String.valueOf(path.getFileName());
        }

        @Override
        public Mesh load() {
            return GltfReader.read(path);
        }

        @Override
        public String version() {
            return versionOf(path) + " " + versionOf(StageConfig.fileOf(path));
        }

        @Override
        public String toString() {
            return path.toString();
        }
    }
}
