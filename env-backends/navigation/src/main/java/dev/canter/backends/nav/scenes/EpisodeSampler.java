package dev.canter.backends.nav.scenes;

import dev.canter.backends.nav.floor.Floor;
import dev.canter.backends.nav.floor.FloorPoint;
import dev.canter.backends.nav.mesh.SceneObject;
import dev.canter.common.BadInputException;
import dev.canter.common.RandomStream;
import java.util.List;

/** Samples the start and goal of an episode in a scene, by the rules of Habitat's generators. Not thread-safe. */
public final class EpisodeSampler {

    // Limits on the geodesic distance and on the difference in height, in metres.
    private static final double MAX_DISTANCE = 30;
    private static final double MIN_TO_POINT = 1;
    private static final double MIN_TO_OBJECT = 2;
    private static final double MAX_HEIGHT_GAP = 0.5;
    // How many starts are tried for each goal, and how many goals.
    private static final int STARTS = 10;
    private static final int GOALS = 1000;

    private final RandomStream random = new RandomStream(0, RandomStream.Purpose.SCENE, 0);
    private final FloorPoint goal = new FloorPoint();

    /** Makes the next episode depend on these two numbers only. */
    public void seed(long seed, long number) {
        random.reseed(seed, RandomStream.Purpose.SCENE, 1, number);
    }

    public void samplePointNav(NavScene scene, ActiveEpisode episode) {
        Floor floor = requireEpisodeArea(scene);
        FloorPoint start = episode.start();
        for (int attempt = 0; attempt < GOALS; attempt++) {
            floor.sample(random, goal);
            episode.setGoal(scene, goal);
            for (int i = 0; i < STARTS; i++) {
                sampleStart(floor, episode);
                if (Math.abs(start.y() - goal.y()) > MAX_HEIGHT_GAP || !floor.connects(start, goal)) continue;
                double distance = episode.startDistance();
                if (distance < MIN_TO_POINT || distance > MAX_DISTANCE) continue;
                // As in Habitat, most nearly straight paths are rejected, because they are too easy.
                double detour = distance / start.distanceTo(goal);
                if (detour >= 1.1 || random.nextDouble() < 20 * (detour - 0.98) * (detour - 0.98)) return;
            }
        }
        throw new BadInputException(
                "the scene " + scene.id() + " has no two points from 1 to 30 m of walking apart; use a larger scene");
    }

    public void sampleObjectNav(NavScene scene, List<String> categories, DistanceTo distanceTo, ActiveEpisode episode) {
        Floor floor = requireEpisodeArea(scene);
        for (int attempt = 0; attempt < GOALS; attempt++) {
            int category = random.nextInt(categories.size());
            Goals goals = scene.objects(categories.get(category));
            if (goals.all().isEmpty()) continue;
            for (int i = 0; i < STARTS; i++) {
                sampleStart(floor, episode);
                episode.setGoals(scene, goals, DistanceTo.VIEW_POINTS, category);
                double distance = episode.startDistance();
                if (distance < MIN_TO_OBJECT || distance > MAX_DISTANCE) continue;
                episode.setGoals(scene, goals, distanceTo, category);
                if (distanceTo == DistanceTo.VIEW_POINTS || episode.startDistance() <= MAX_DISTANCE) return;
            }
        }
        List<String> named = scene.mesh().objects().stream()
                .map(SceneObject::category)
                .distinct()
                .limit(20)
                .toList();
        throw new BadInputException("the scene " + scene.id() + " has no object of " + categories + " that is from 2 to"
                + " 30 m of walking away; objects are known by the names of their nodes, which here are " + named);
    }

    private void sampleStart(Floor floor, ActiveEpisode episode) {
        floor.sample(random, episode.start());
        episode.setStartYaw((float) random.nextDouble(-Math.PI, Math.PI));
    }

    private static Floor requireEpisodeArea(NavScene scene) {
        if (scene.floor().episodeArea() > 0) return scene.floor();
        throw new BadInputException("the scene " + scene.id()
                + " has no floor with a radius of 1.5 m, roofs and the tops of furniture aside. "
                + NavScene.FLOOR_HINT);
    }
}
