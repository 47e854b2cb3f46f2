package dev.canter.backends.nav.episodes;

import dev.canter.backends.nav.house.HouseGenerator;
import dev.canter.backends.nav.scenes.ActiveEpisode;
import dev.canter.backends.nav.scenes.EpisodeSampler;
import dev.canter.backends.nav.scenes.NavScene;
import dev.canter.backends.nav.scenes.SceneId;
import dev.canter.backends.nav.scenes.SoftLazy;
import dev.canter.common.validation.Problems;
import java.util.List;
import java.util.stream.IntStream;

/** Episodes in generated houses. Each is sampled from its house and index when it is played, so none is stored. */
final class HouseEpisodes implements EpisodeSet {
    private static final int VALIDATION_HOUSES = 100;
    private static final int VALIDATION_EPISODES = 10;
    private static final int TRAINING_EPISODES = 10_000;

    /** In metres. Short episodes help early training, but would inflate a validation score. */
    private static final double MIN_VALIDATION_DISTANCE = 3;

    private final DatasetRequest request;
    private final boolean validation;
    private final List<SceneId> houses;
    private final List<SoftLazy<NavScene>> loaded;

    HouseEpisodes(DatasetRequest request) {
        this.request = request;
        validation = request.split().equals("val");
        int count = validation ? VALIDATION_HOUSES : request.dataset().houses();
        houses = IntStream.range(0, count)
                .<SceneId>mapToObj(number -> new SceneId.House(validation, number))
                .filter(house -> request.dataset().wants(house.name()))
                .toList();
        boolean objects = request.task() == NavTask.OBJECTNAV;
        new Problems()
                .require(
                        !houses.isEmpty(),
                        "env.dataset.content_scenes",
                        request.dataset().contentScenes(),
                        "[*], or names of this split's houses such as " + new SceneId.House(validation, 0).name())
                .require(
                        !objects || request.categories() >= HouseGenerator.CATEGORIES.size(),
                        "env.senses.categories",
                        request.categories(),
                        "at least " + HouseGenerator.CATEGORIES.size() + " in generated houses")
                .require(
                        !request.byObjectId(),
                        "env.senses.goal_spec",
                        "object_id",
                        "task_category_id in generated houses")
                .throwIfAny();
        loaded = houses.stream().map(id -> NavScene.shared(id, request.body())).toList();
    }

    @Override
    public List<SceneId> scenes() {
        return houses;
    }

    @Override
    public int count(int scene) {
        return validation ? VALIDATION_EPISODES : TRAINING_EPISODES;
    }

    @Override
    public void setUp(int scene, int index, EpisodeSampler sampler, ActiveEpisode episode) {
        sampler.seed(((SceneId.House) houses.get(scene)).seed(), index);
        if (request.task() == NavTask.POINTNAV) {
            do {
                sampler.samplePointNav(loaded.get(scene).get(), episode);
            } while (validation && episode.startDistance() < MIN_VALIDATION_DISTANCE);
        } else {
            sampler.sampleObjectNav(loaded.get(scene).get(), HouseGenerator.CATEGORIES, request.distanceTo(), episode);
        }
    }

    @Override
    public String origin() {
        return DatasetSettings.HOUSES;
    }
}
