package dev.canter.backends.nav.scenes;

import dev.canter.backends.nav.floor.Floor;
import dev.canter.backends.nav.floor.Pathfinder;
import dev.canter.backends.nav.floor.Routes;
import dev.canter.backends.nav.floor.Spot;
import dev.canter.env.scene.Point;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One row's episode, laid out in its scene. It is filled anew for each, so that resets allocate nothing. */
public final class ActiveEpisode {
    private final Pathfinder pathfinder = new Pathfinder();
    private final Routes ownRoutes = new Routes();
    private final Spot start = new Spot();
    private final Spot scratch = new Spot();
    private Routes routes = ownRoutes;
    private @Nullable Scene scene;
    private @Nullable Goals goals;
    private double yaw;
    private double goalX;
    private double goalY;
    private double goalZ;
    private int category;

    /** Aims at one point of the floor. */
    public void aim(Scene in, Spot goal) {
        ownRoutes.clear();
        ownRoutes.add(goal);
        pathfinder.solve(in.floor(), ownRoutes);
        routes = ownRoutes;
        scene = in;
        goals = null;
        goalX = goal.x();
        goalY = goal.y();
        goalZ = goal.z();
        category = 0;
    }

    /** Aims at the nearest of some goals; {@code id} is what the object sensor reads. */
    public void aim(Scene in, Goals some, DistanceTo measure, int id) {
        if (some.category().isEmpty()) {
            in.aim(ownRoutes, some, measure, scratch);
            pathfinder.solve(in.floor(), ownRoutes);
            routes = ownRoutes;
        } else {
            routes = in.routesTo(some, measure);
        }
        scene = in;
        goals = some;
        goalX = some.all().getFirst().x();
        goalY = some.all().getFirst().y();
        goalZ = some.all().getFirst().z();
        category = id;
    }

    /** For whoever lays the episode out to move. */
    public Spot start() {
        return start;
    }

    public void face(double startYaw) {
        yaw = startYaw;
    }

    public double yaw() {
        return yaw;
    }

    public Scene scene() {
        return Objects.requireNonNull(scene, "no episode has begun");
    }

    public Floor floor() {
        return scene().floor();
    }

    /** Empty for a point that was drawn. */
    public Optional<Goals> goals() {
        return Optional.ofNullable(goals);
    }

    public Routes routes() {
        return routes;
    }

    /** Of the first goal. */
    public double goalX() {
        return goalX;
    }

    public double goalY() {
        return goalY;
    }

    public double goalZ() {
        return goalZ;
    }

    public int category() {
        return category;
    }

    /** How far the goal is to walk. */
    public double distanceFrom(Spot spot) {
        return pathfinder.distance(floor(), routes, spot);
    }

    /** The same, just after a move from where it was {@code before}. */
    public double distanceFrom(Spot spot, double before, double moved) {
        return pathfinder.distance(floor(), routes, spot, before, moved);
    }

    public List<Point> shortestPath() {
        return pathfinder.path(floor(), routes, start);
    }
}
