package dev.canter.backends.nav.scenes;

import dev.canter.backends.nav.floor.Floor;
import dev.canter.backends.nav.floor.FloorPoint;
import dev.canter.backends.nav.floor.Pathfinder;
import dev.canter.backends.nav.floor.ShortestPaths;
import dev.canter.env.scene.Point;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The episode that one row is playing: its scene, start pose and goals, and the shortest paths to them. One instance is
 * reused for all of a row's episodes, so that resets allocate nothing.
 */
public final class ActiveEpisode {
    private final Pathfinder pathfinder = new Pathfinder();
    /** For point goals. Paths to objects are cached by the scene, because many episodes have the same ones. */
    private final ShortestPaths ownPaths = new ShortestPaths();

    private final FloorPoint start = new FloorPoint();
    private final FloorPoint scratch = new FloorPoint();
    private ShortestPaths paths = ownPaths;
    private @Nullable NavScene scene;
    private @Nullable Goals goals;
    private double startYaw;
    private double goalX;
    private double goalY;
    private double goalZ;
    private int objectId;

    /** Sets the scene, and one position on its floor as the goal. */
    void setGoal(NavScene scene, FloorPoint goal) {
        this.scene = scene;
        ownPaths.clearTargets();
        ownPaths.addTarget(goal);
        pathfinder.solve(scene.graph(), ownPaths);
        paths = ownPaths;
        goals = null;
        goalX = goal.x();
        goalY = goal.y();
        goalZ = goal.z();
        objectId = 0;
    }

    /** Sets the scene, and goals of which the nearest counts. {@code objectId} is what the objectgoal sensor reads. */
    public void setGoals(NavScene scene, Goals goals, DistanceTo distanceTo, int objectId) {
        this.scene = scene;
        this.goals = goals;
        this.objectId = objectId;
        if (goals.arePoints()) {
            scene.setTargets(ownPaths, goals, distanceTo, scratch);
            pathfinder.solve(scene.graph(), ownPaths);
            paths = ownPaths;
        } else {
            paths = scene.pathsTo(goals, distanceTo);
        }
        goalX = goals.all().getFirst().x();
        goalY = goals.all().getFirst().y();
        goalZ = goals.all().getFirst().z();
    }

    /** The start position. The code that sets up the episode changes it in place. */
    public FloorPoint start() {
        return start;
    }

    public double startYaw() {
        return startYaw;
    }

    public void setStartYaw(double yaw) {
        startYaw = yaw;
    }

    public NavScene scene() {
        return Objects.requireNonNull(scene, "no episode has begun");
    }

    public Floor floor() {
        return scene().floor();
    }

    /** Empty if the goal is a sampled point. */
    public Optional<Goals> goals() {
        return Optional.ofNullable(goals);
    }

    /** With {@link #goalY} and {@link #goalZ}, the position of the first goal, which the pointgoal sensors report. */
    public double goalX() {
        return goalX;
    }

    public double goalY() {
        return goalY;
    }

    public double goalZ() {
        return goalZ;
    }

    public int objectId() {
        return objectId;
    }

    /** The geodesic distance from the start to the nearest goal, which is computed on each call. */
    public double startDistance() {
        return pathfinder.distance(scene().graph(), paths, start);
    }

    /** The geodesic distance to the nearest goal, after a move of {@code moved} from a distance of {@code before}. */
    public double distanceFrom(FloorPoint position, double before, double moved) {
        return pathfinder.distance(scene().graph(), paths, position, before, moved);
    }

    public List<Point> shortestPath() {
        return pathfinder.path(scene().graph(), paths, start);
    }
}
