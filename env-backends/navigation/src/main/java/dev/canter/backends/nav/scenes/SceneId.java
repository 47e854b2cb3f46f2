package dev.canter.backends.nav.scenes;

import dev.canter.backends.nav.gltf.Gltf;
import dev.canter.backends.nav.gltf.StageConfig;
import dev.canter.backends.nav.house.Houses;
import dev.canter.backends.nav.mesh.Mesh;
import dev.canter.common.BadInputException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Names a scene. */
public sealed interface SceneId {
    String BUILTIN = "builtin:";

    /** As an episode file or a command gives it: a generated house, or a file in {@code folder}. */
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

    /** ObjectNav files its goals by the names of the scenes' files, so two of one name would share their goals. */
    static void requireDifferentFileNames(List<SceneId> scenes, Path episodeFile) {
        Map<String, SceneId> byName = new HashMap<>();
        for (SceneId scene : scenes) {
            SceneId other = byName.putIfAbsent(scene.fileName(), scene);
            if (other == null || other.equals(scene)) continue;
            throw new BadInputException(episodeFile + " cannot hold ObjectNav episodes of both " + other + " and "
                    + scene + ", as goals are listed by the name of a scene's file; rename one of the scenes");
        }
    }

    /** The name of its file, under which Habitat files its goals. */
    String fileName();

    /** That without its last extension. */
    default String name() {
        return fileName().replaceFirst("\\.[^.]*$", "");
    }

    Mesh load();

    /** Changes when the scene does. */
    String stamp();

    /** A generated house. None for validation is one for training. */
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
            return Houses.build(seed());
        }

        @Override
        public String stamp() {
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
            return Gltf.read(path);
        }

        @Override
        public String stamp() {
            return SoftLazy.stamp(path) + " " + SoftLazy.stamp(StageConfig.fileOf(path));
        }

        @Override
        public String toString() {
            return path.toString();
        }
    }
}
