package dev.canter.backends.nav.episodes;

import dev.canter.backends.nav.floor.Floor;
import dev.canter.backends.nav.scenes.ActiveEpisode;
import dev.canter.backends.nav.scenes.EpisodeSampler;
import dev.canter.backends.nav.scenes.Goals;
import dev.canter.backends.nav.scenes.NavScene;
import dev.canter.backends.nav.scenes.SceneId;
import dev.canter.common.BadInputException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * Episodes from Habitat's files. The first {@code check_scenes} scenes are checked for impossible episodes at once, and
 * each other scene when it is first used.
 */
final class FileEpisodes implements EpisodeSet {
    private final DatasetRequest request;
    private final Map<String, Integer> categories;
    private final List<SceneId> scenes = new ArrayList<>();
    private final List<SceneEpisodes> byScene = new ArrayList<>();
    private final List<String> leftOutLines = new ArrayList<>();
    private long leftOut;

    FileEpisodes(DatasetRequest request) {
        this.request = request;
        DatasetFiles files = DatasetFiles.read(request);
        categories = files.categories();
        files.episodes().forEach(this::checkWithoutLoading);
        files.episodes().forEach(this::add);
        if (scenes.isEmpty()) throw nonePossible(leftOut);
        int checked = request.dataset().checkScenes();
        byScene.stream().limit(checked == -1 ? byScene.size() : checked).forEach(SceneEpisodes::requireAllPossible);
    }

    private BadInputException nonePossible(long count) {
        return new BadInputException(
                "none of the " + count + " episodes of " + request.mainFile() + " is possible. " + NavScene.FLOOR_HINT);
    }

    /** Checks what can be checked without loading the scene: that its file exists, and that object ids are in range. */
    private void checkWithoutLoading(SceneId scene, List<StoredEpisode> episodes) {
        if (scene instanceof SceneId.File(Path path) && !Files.isRegularFile(path)) {
            throw new BadInputException(episodes.getFirst() + " needs the scene " + path.toAbsolutePath()
                    + ", which is missing; env.dataset.scenes_dir says where scenes are, and they are "
                    + "glTF or GLB files");
        }
        if (request.task() != NavTask.OBJECTNAV) return;
        for (StoredEpisode episode : episodes) {
            int id = objectId(episode.goals());
            String subject = episode + " looks for " + episode.goals().category();
            if (id < 0) {
                String missing = request.byObjectId() ? "object_name_id" : "entry in category_to_task_category_id";
                throw new BadInputException(subject + ", which has no " + missing + "; add one");
            }
            if (id >= request.categories()) {
                int needed = Math.max(id, categories.values().stream().reduce(0, Math::max)) + 1;
                throw new BadInputException(subject + ", whose id is " + id + ", but env.senses.categories = "
                        + request.categories() + "; set it to " + needed);
            }
        }
    }

    private void add(SceneId id, List<StoredEpisode> episodes) {
        var scene = new SceneEpisodes(id, episodes, request);
        if (request.dataset().skipBadEpisodes()) {
            scene.describeImpossible().ifPresent(leftOutLines::add);
            scene = scene.onlyPossible();
            leftOut += episodes.size() - scene.episodes.size();
            if (scene.episodes.isEmpty()) return;
        }
        scenes.add(id);
        byScene.add(scene);
    }

    private int objectId(Goals goals) {
        if (request.task() != NavTask.OBJECTNAV) return 0;
        return request.byObjectId()
                ? goals.all().getFirst().objectNameId()
                : categories.getOrDefault(goals.category(), -1);
    }

    @Override
    public List<SceneId> scenes() {
        return scenes;
    }

    @Override
    public int count(int scene) {
        return byScene.get(scene).episodes.size();
    }

    @Override
    public String id(int scene, int index) {
        return byScene.get(scene).episodes.get(index).id();
    }

    @Override
    public boolean isPossible(int scene, int index) {
        if (byScene.get(scene).isPossible(index)) return true;
        if (byScene.stream().allMatch(SceneEpisodes::isKnownToBeImpossible)) throw nonePossible(total());
        return false;
    }

    @Override
    public void requireAllPossible() {
        byScene.forEach(SceneEpisodes::requireAllPossible);
    }

    @Override
    public long leftOut() {
        return leftOut;
    }

    @Override
    public List<String> describeLeftOut() {
        return List.copyOf(leftOutLines);
    }

    @Override
    public List<String> describePassedOver() {
        return byScene.stream()
                .flatMap(scene -> scene.describePassedOver().stream())
                .toList();
    }

    @Override
    public void setUp(int scene, int index, EpisodeSampler sampler, ActiveEpisode out) {
        SceneEpisodes inScene = byScene.get(scene);
        inScene.requirePossible(index);
        StoredEpisode stored = inScene.episodes.get(index);
        out.setGoals(inScene.scene(), stored.goals(), request.distanceTo(), objectId(stored.goals()));
        out.floor().snap(stored.x(), stored.y(), stored.z(), Floor.SNAP_DISTANCE, out.start());
        out.setStartYaw(stored.yaw());
    }

    @Override
    public String origin() {
        return request.mainFile() + (leftOut == 0 ? "" : ", less " + leftOut + " that are impossible");
    }
}
