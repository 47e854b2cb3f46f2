package dev.canter.backends.nav.episodes;

import dev.canter.backends.nav.floor.Floor;
import dev.canter.backends.nav.floor.Routes;
import dev.canter.backends.nav.floor.Spot;
import dev.canter.backends.nav.scenes.DistanceTo;
import dev.canter.backends.nav.scenes.Scene;
import java.util.List;
import java.util.Optional;

/** Finds the episodes of a scene that cannot be played. */
final class Inspection {
    private final Scene scene;
    private final DistanceTo measure;
    private final Routes routes = new Routes();
    private final Spot start = new Spot();
    private final Spot scratch = new Spot();

    Inspection(Scene scene, DistanceTo measure) {
        this.scene = scene;
        this.measure = measure;
    }

    Optional<String> fault(StoredEpisode episode) {
        if (!scene.floor().snap(episode.x(), episode.y(), episode.z(), Floor.SNAP, start)) {
            return Optional.of("starts off the floor, at " + List.of(episode.x(), episode.y(), episode.z()));
        }
        Routes aimed = routes;
        if (episode.goals().category().isEmpty()) {
            scene.aim(routes, episode.goals(), measure, scratch);
        } else {
            aimed = scene.routesTo(episode.goals(), measure);
        }
        if (aimed.targetCount() == 0) {
            return Optional.of(
                    measure == DistanceTo.POINT ? "has its goal off the floor" : "has no view point on the floor");
        }
        for (int i = 0; i < aimed.targetCount(); i++) {
            if (scene.floor().connects(start, aimed.target(i))) return Optional.empty();
        }
        return Optional.of("cannot reach its goal");
    }
}
