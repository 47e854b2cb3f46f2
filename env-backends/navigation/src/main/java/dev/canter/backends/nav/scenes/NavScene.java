package dev.canter.backends.nav.scenes;

import dev.canter.backends.nav.floor.AgentBody;
import dev.canter.backends.nav.floor.Floor;
import dev.canter.backends.nav.floor.FloorPoint;
import dev.canter.backends.nav.floor.Pathfinder;
import dev.canter.backends.nav.floor.ShortestPaths;
import dev.canter.backends.nav.floor.VisibilityGraph;
import dev.canter.backends.nav.mesh.Bvh;
import dev.canter.backends.nav.mesh.Mesh;
import dev.canter.common.BadInputException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** A loaded scene: its mesh, and its floor for one agent body. All environments of a process share it. */
public final class NavScene {
    /** Advice for error messages about a floor that is missing, or not where an episode expects it. */
    public static final String FLOOR_HINT = "A scene is in metres, and its floors face up. That is +z in a .glb with no"
            + " NAME.stage_config.json beside it and otherwise +y, unless that file says, as in {\"up\": [0, 0, 1]}";

    /** An object's centre is off the floor, so the nearest floor within this many metres stands for it. */
    private static final double OBJECT_REACH = 2;

    private static final Map<List<Object>, SoftLazy<NavScene>> LOADED = new ConcurrentHashMap<>();

    private final SceneId id;
    private final Mesh mesh;
    private final Floor floor;
    private final VisibilityGraph graph;
    private final Map<String, Goals> goalsByCategory = new ConcurrentHashMap<>();
    private final Map<Goals, ShortestPaths> toPoints = Collections.synchronizedMap(new WeakHashMap<>());
    private final Map<Goals, ShortestPaths> toViewPoints = Collections.synchronizedMap(new WeakHashMap<>());
    private volatile @Nullable Bvh bvh;

    public NavScene(SceneId id, Mesh mesh, AgentBody body) {
        this.id = id;
        this.mesh = mesh;
        try {
            floor = new Floor(mesh, body);
            graph = new VisibilityGraph(floor);
        } catch (BadInputException e) {
            throw new BadInputException(
                    "the scene " + id + " cannot be used: " + e.getMessage() + ". " + FLOOR_HINT, e);
        }
        if (id instanceof SceneId.File(Path file)) UpAxisCheck.requireUpright(file, mesh, body, floor.episodeArea());
    }

    /** The process's only copy of a scene, which is loaded on first use. */
    public static SoftLazy<NavScene> shared(SceneId id, AgentBody body) {
        return LOADED.computeIfAbsent(
                List.of(id.version(), body), _ -> new SoftLazy<>(() -> new NavScene(id, id.load(), body)));
    }

    public SceneId id() {
        return id;
    }

    public Mesh mesh() {
        return mesh;
    }

    public Floor floor() {
        return floor;
    }

    VisibilityGraph graph() {
        return graph;
    }

    /** It is built on first use, so PointNav without cameras never builds it. */
    public Bvh bvh() {
        Bvh built = bvh;
        return built != null ? built : buildBvh();
    }

    /** The objects of a category that have at least one view point. There may be none. */
    public Goals objects(String category) {
        // Look it up first, so that a reset does not allocate the lambda.
        Goals known = goalsByCategory.get(category);
        return known != null ? known : goalsByCategory.computeIfAbsent(category, _ -> ViewPoints.find(this, category));
    }

    /** The solved paths to goals that many episodes share. They are cached for as long as the goals are in use. */
    public ShortestPaths pathsTo(Goals goals, DistanceTo distanceTo) {
        Map<Goals, ShortestPaths> cache = distanceTo == DistanceTo.POINT ? toPoints : toViewPoints;
        ShortestPaths paths = cache.get(goals);
        if (paths != null) return paths;
        paths = new ShortestPaths();
        setTargets(paths, goals, distanceTo, new FloorPoint());
        new Pathfinder().solve(graph, paths);
        cache.put(goals, paths);
        return paths;
    }

    /** Replaces the targets of {@code paths} with those of the goals that lie on the floor. It does not solve them. */
    public void setTargets(ShortestPaths paths, Goals goals, DistanceTo distanceTo, FloorPoint scratch) {
        paths.clearTargets();
        for (int i = 0; i < goals.all().size(); i++) {
            Goals.Goal goal = goals.all().get(i);
            if (distanceTo == DistanceTo.VIEW_POINTS) {
                viewPointsOnFloor(goal).forEach(paths::addTarget);
            } else if (!goals.arePoints()) {
                positionOfObject(goal).ifPresent(paths::addTarget);
            } else if (floor.snap(goal.x(), goal.y(), goal.z(), Floor.SNAP_DISTANCE, scratch)) {
                paths.addTarget(scratch);
            }
        }
    }

    private List<FloorPoint> viewPointsOnFloor(Goals.Goal goal) {
        List<FloorPoint> found = new ArrayList<>();
        float[] xyz = goal.viewPoints();
        for (int at = 0; at < xyz.length; at += 3) {
            var position = new FloorPoint();
            if (floor.snap(xyz[at], xyz[at + 1], xyz[at + 2], Floor.SNAP_DISTANCE, position)) found.add(position);
        }
        return found;
    }

    /**
     * The floor position nearest to an object's centre. If that cannot be reached from any view point, as when it is on
     * top of a bed or on a roof, the nearest view point is used instead.
     */
    private Optional<FloorPoint> positionOfObject(Goals.Goal goal) {
        List<FloorPoint> views = viewPointsOnFloor(goal);
        var nearest = new FloorPoint();
        if (floor.snap(goal.x(), goal.y(), goal.z(), OBJECT_REACH, nearest)
                && (views.isEmpty() || views.stream().anyMatch(view -> floor.connects(view, nearest)))) {
            return Optional.of(nearest);
        }
        return views.stream().min(Comparator.comparingDouble(view -> view.distanceTo(goal.x(), goal.y(), goal.z())));
    }

    private synchronized Bvh buildBvh() {
        Bvh built = bvh;
        if (built == null) built = new Bvh(mesh);
        bvh = built;
        return built;
    }
}
