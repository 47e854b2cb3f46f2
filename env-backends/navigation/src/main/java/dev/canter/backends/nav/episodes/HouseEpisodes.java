package dev.canter.backends.nav.episodes;

import dev.canter.backends.nav.house.Houses;
import dev.canter.backends.nav.scenes.ActiveEpisode;
import dev.canter.backends.nav.scenes.Scene;
import dev.canter.backends.nav.scenes.SceneId;
import dev.canter.backends.nav.scenes.SoftLazy;
import dev.canter.backends.nav.scenes.TripDrawer;
import dev.canter.common.internal.Problems;
import java.util.List;
import java.util.stream.IntStream;

/** Episodes in generated houses. Each is drawn from its own numbers when it is played, so none is stored. */
final class HouseEpisodes implements Episodes {
    private static final int VALIDATION_HOUSES = 100;
    private static final int VALIDATION_EPISODES = 10;
    private static final int TRAINING_EPISODES = 10_000;

    /** Short walks help a beginner to learn, but would flatter a score. */
    private static final double SHORTEST_VALIDATION_WALK = 3;

    private final Request request;
    private final boolean validation;
    private final List<SceneId.House> houses;
    private final List<SceneId> scenes;
    private final List<SoftLazy<Scene>> loaded;

    HouseEpisodes(Request request) {
        this.request = request;
        validation = request.split().equals("val");
        houses = IntStream.range(
                        0, validation ? VALIDATION_HOUSES : request.dataset().houses())
                .mapToObj(number -> new SceneId.House(validation, number))
                .filter(house -> request.dataset().wants(house.name()))
                .toList();
        boolean objects = request.task() == Task.OBJECTNAV;
        new Problems()
                .require(
                        !houses.isEmpty(),
                        "env.dataset.content_scenes",
                        request.dataset().contentScenes(),
                        "[*], or names of this split's houses such as " + new SceneId.House(validation, 0).name())
                .require(
                        !objects || request.categories() >= Houses.CATEGORIES.size(),
                        "env.senses.categories",
                        request.categories(),
                        "at least " + Houses.CATEGORIES.size() + " in generated houses")
                .require(
                        !request.byObjectId(),
                        "env.senses.goal_spec",
                        "object_id",
                        "task_category_id in generated houses")
                .throwIfAny();
        scenes = List.copyOf(houses);
        loaded = scenes.stream().map(id -> Scene.shared(id, request.body())).toList();
    }

    @Override
    public List<SceneId> scenes() {
        return scenes;
    }

    @Override
    public int count(int scene) {
        return validation ? VALIDATION_EPISODES : TRAINING_EPISODES;
    }

    @Override
    public String id(int scene, int index) {
        return String.valueOf(index);
    }

    @Override
    public void begin(int scene, int index, TripDrawer drawer, ActiveEpisode trip) {
        drawer.seed(houses.get(scene).seed(), index);
        if (request.task() == Task.POINTNAV) {
            do {
                drawer.toPoint(loaded.get(scene).get(), trip);
            } while (validation && trip.distanceFrom(trip.start()) < SHORTEST_VALIDATION_WALK);
        } else {
            drawer.toObject(loaded.get(scene).get(), Houses.CATEGORIES, request.distanceTo(), trip);
        }
    }

    @Override
    public String origin() {
        return DatasetSettings.HOUSES;
    }
}
