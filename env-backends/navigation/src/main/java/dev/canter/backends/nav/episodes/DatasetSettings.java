package dev.canter.backends.nav.episodes;

import dev.canter.backends.nav.scenes.SceneId;
import dev.canter.common.validation.Problems;
import dev.canter.config.Setting;
import java.util.List;

/** The {@code env.dataset.*} settings: where episodes come from. */
public record DatasetSettings(
        @Setting(
                value = HOUSES,
                path = true,
                doc = "An episode file, in which {split} is filled in, or builtin:houses.")
        String dataPath,

        @Setting(value = "data/scene_datasets", path = true, doc = "The folder of the scenes that episodes name.")
        String scenesDir,

        @Setting(value = "train", doc = "The split for training.")
        String split,

        @Setting(value = "val", doc = "The split for evaluation.")
        String evalSplit,

        @Setting(value = "[*]", doc = "The scenes to use, by name; * is all.")
        List<String> contentScenes,

        @Setting(value = "256", doc = "How many houses builtin:houses has for training.")
        int houses,

        @Setting(
                value = "8",
                doc = "The scenes checked before training, -1 for all; impossible episodes in others are left out.")
        int checkScenes,

        @Setting(value = "false", doc = "Checks all scenes at the start, and leaves out impossible episodes.")
        boolean skipBadEpisodes) {

    public static final String HOUSES = "builtin:houses";
    static final String ALL = "*";
    private static final int MAX_HOUSES = 100_000;

    public DatasetSettings {
        contentScenes = List.copyOf(contentScenes);
        boolean generated = dataPath.equals(HOUSES);
        String splits = "train or val with " + HOUSES;
        new Problems()
                .require(
                        generated || (isPath(dataPath) && !dataPath.isBlank() && !dataPath.startsWith(SceneId.BUILTIN)),
                        "env.dataset.data_path",
                        '"' + dataPath + '"',
                        "an episode file or " + HOUSES)
                .require(isPath(scenesDir), "env.dataset.scenes_dir", scenesDir, "a folder")
                .require(generated ? isGenerated(split) : isPath(split), "env.dataset.split", split, splits)
                .require(
                        generated ? isGenerated(evalSplit) : isPath(evalSplit),
                        "env.dataset.eval_split",
                        evalSplit,
                        splits)
                .require(
                        !contentScenes.isEmpty(),
                        "env.dataset.content_scenes",
                        contentScenes,
                        "names of scenes, or [*]")
                .require(houses >= 1 && houses <= MAX_HOUSES, "env.dataset.houses", houses, "from 1 to " + MAX_HOUSES)
                .require(checkScenes >= -1, "env.dataset.check_scenes", checkScenes, "0 or more, or -1 for all")
                .throwIfAny();
    }

    /** Whether {@code content_scenes} selects a scene. */
    boolean wants(String scene) {
        return contentScenes.contains(ALL) || contentScenes.contains(scene);
    }

    private static boolean isGenerated(String split) {
        return split.equals("train") || split.equals("val");
    }

    private static boolean isPath(String text) {
        return text.indexOf(0) < 0;
    }
}
