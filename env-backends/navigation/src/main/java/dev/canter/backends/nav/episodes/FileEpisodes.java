package dev.canter.backends.nav.episodes;

import dev.canter.backends.nav.floor.Floor;
import dev.canter.backends.nav.scenes.ActiveEpisode;
import dev.canter.backends.nav.scenes.Goals;
import dev.canter.backends.nav.scenes.SceneId;
import dev.canter.backends.nav.scenes.TripDrawer;
import dev.canter.common.BadInputException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * Episodes from files. Those of the first scenes are checked at once, and the others when their scene is first used.
 */
final class FileEpisodes implements Episodes {
    private final Request request;
    private final Map<String, Integer> categories;
    private final List<SceneId> scenes = new ArrayList<>();
    private final List<SceneEpisodes> byScene = new ArrayList<>();
    private final List<String> skippedLines = new ArrayList<>();
    private long skipped;

    FileEpisodes(Request request) {
        this.request = request;
        DatasetFiles files = DatasetFiles.read(request);
        categories = files.categories();
        files.episodes().forEach(this::requireParts);
        files.episodes().forEach(this::add);
        if (scenes.isEmpty()) throw nonePossible(skipped);
        int checked = request.dataset().checkScenes();
        byScene.stream().limit(checked == -1 ? byScene.size() : checked).forEach(SceneEpisodes::requireAllPossible);
    }

    private BadInputException nonePossible(long count) {
        return new BadInputException("none of the " + count + " episodes of " + request.mainFile() + " is possible. "
                + TripDrawer.FLOOR_HINT);
    }

    private void requireParts(SceneId scene, List<StoredEpisode> some) {
        if (scene instanceof SceneId.File(Path path) && !Files.isRegularFile(path)) {
            throw new BadInputException(some.getFirst() + " needs the scene " + path.toAbsolutePath()
                    + ", which is missing; env.dataset.scenes_dir says where scenes are, and they are "
                    + "glTF or GLB files");
        }
        if (request.task() != Task.OBJECTNAV) return;
        for (StoredEpisode episode : some) {
            int id = objectId(episode.goals());
            if (id < 0) {
                throw new BadInputException(
                        episode + " looks for " + episode.goals().category() + ", which has no "
                                + (request.byObjectId() ? "object_name_id" : "entry in category_to_task_category_id")
                                + "; add one");
            }
            if (id >= request.categories()) {
                int needed = Math.max(id, categories.values().stream().reduce(0, Math::max)) + 1;
                throw new BadInputException(
                        episode + " looks for " + episode.goals().category() + ", whose id is " + id
                                + ", but env.senses.categories = " + request.categories() + "; set it to " + needed);
            }
        }
    }

    private void add(SceneId id, List<StoredEpisode> some) {
        var scene = new SceneEpisodes(id, some, request);
        if (request.dataset().skipBadEpisodes()) {
            scene.describeImpossible().ifPresent(skippedLines::add);
            scene = scene.onlyPossible();
            skipped += some.size() - scene.episodes().size();
            if (scene.episodes().isEmpty()) return;
        }
        scenes.add(id);
        byScene.add(scene);
    }

    private int objectId(Goals goals) {
        if (request.task() != Task.OBJECTNAV) return 0;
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
        return byScene.get(scene).episodes().size();
    }

    @Override
    public String id(int scene, int index) {
        return byScene.get(scene).episodes().get(index).id();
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
        return skipped;
    }

    @Override
    public List<String> describeLeftOut() {
        return List.copyOf(skippedLines);
    }

    @Override
    public List<String> describePassedOver() {
        return byScene.stream()
                .flatMap(scene -> scene.describePassedOver().stream())
                .toList();
    }

    @Override
    public void begin(int scene, int index, TripDrawer drawer, ActiveEpisode trip) {
        byScene.get(scene).requirePossible(index);
        StoredEpisode episode = byScene.get(scene).episodes().get(index);
        trip.aim(byScene.get(scene).scene(), episode.goals(), request.distanceTo(), objectId(episode.goals()));
        trip.floor().snap(episode.x(), episode.y(), episode.z(), Floor.SNAP, trip.start());
        trip.face(episode.yaw());
    }

    @Override
    public String origin() {
        return request.mainFile() + (skipped == 0 ? "" : ", less " + skipped + " that are impossible");
    }
}
