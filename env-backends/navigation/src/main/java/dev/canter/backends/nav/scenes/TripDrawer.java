package dev.canter.backends.nav.scenes;

import dev.canter.backends.nav.floor.Floor;
import dev.canter.backends.nav.floor.Spot;
import dev.canter.backends.nav.mesh.Thing;
import dev.canter.common.BadInputException;
import dev.canter.common.RandomStream;
import java.util.List;

/** Draws episodes in a scene, by the rules of Habitat's generators. One thread may use it. */
public final class TripDrawer {
    /** For messages about a floor that is not where it should be. */
    public static final String FLOOR_HINT = "A scene is in metres, and its floors face up. That is +z in a .glb with no"
            + " NAME.stage_config.json beside it and otherwise +y, unless that file says, as in {\"up\": [0, 0, 1]}";

    private static final double LONGEST = 30;
    private static final double SHORTEST_TO_POINT = 1;
    private static final double SHORTEST_TO_OBJECT = 2;
    private static final double HEIGHT_GAP = 0.5;
    private static final int STARTS = 10;
    private static final int GOALS = 1000;

    private final RandomStream random = new RandomStream(0, RandomStream.Purpose.SCENE, 0);
    private final Spot goal = new Spot();

    /** Makes the next episode depend on these two numbers alone. */
    public TripDrawer seed(long seed, long episode) {
        random.reseed(seed, RandomStream.Purpose.SCENE, 1, episode);
        return this;
    }

    public void toPoint(Scene scene, ActiveEpisode trip) {
        Floor floor = requireRoom(scene);
        for (int attempt = 0; attempt < GOALS; attempt++) {
            floor.draw(random, goal);
            trip.aim(scene, goal);
            for (int i = 0; i < STARTS; i++) {
                drawStart(floor, trip);
                if (Math.abs(trip.start().y() - goal.y()) > HEIGHT_GAP || !floor.connects(trip.start(), goal)) continue;
                double distance = trip.distanceFrom(trip.start());
                if (distance < SHORTEST_TO_POINT || distance > LONGEST) continue;
                // Most straight walks are dropped.
                double detour = distance / trip.start().distanceTo(goal);
                if (detour >= 1.1 || random.nextDouble() < 20 * (detour - 0.98) * (detour - 0.98)) return;
            }
        }
        throw new BadInputException(
                "the scene " + scene.id() + " has no two points from 1 to 30 m of walking apart; use a larger scene");
    }

    public void toObject(Scene scene, List<String> categories, DistanceTo measure, ActiveEpisode trip) {
        Floor floor = requireRoom(scene);
        for (int attempt = 0; attempt < GOALS; attempt++) {
            int category = random.nextInt(categories.size());
            Goals goals = scene.objects(categories.get(category));
            if (goals.all().isEmpty()) continue;
            for (int i = 0; i < STARTS; i++) {
                drawStart(floor, trip);
                trip.aim(scene, goals, DistanceTo.VIEW_POINTS, category);
                double distance = trip.distanceFrom(trip.start());
                if (distance < SHORTEST_TO_OBJECT || distance > LONGEST) continue;
                trip.aim(scene, goals, measure, category);
                if (measure == DistanceTo.VIEW_POINTS || trip.distanceFrom(trip.start()) <= LONGEST) return;
            }
        }
        List<String> named = scene.mesh().things().stream()
                .map(Thing::category)
                .distinct()
                .limit(20)
                .toList();
        throw new BadInputException("the scene " + scene.id() + " has no object of " + categories + " that is from 2 to"
                + " 30 m of walking away; objects are known by the names of their nodes, which here are " + named);
    }

    private void drawStart(Floor floor, ActiveEpisode trip) {
        floor.draw(random, trip.start());
        trip.face((float) random.nextDouble(-Math.PI, Math.PI));
    }

    private static Floor requireRoom(Scene scene) {
        if (scene.floor().episodeArea() > 0) return scene.floor();
        throw new BadInputException("the scene " + scene.id()
                + " has no floor with a radius of 1.5 m, roofs and the tops of furniture aside. " + FLOOR_HINT);
    }
}
