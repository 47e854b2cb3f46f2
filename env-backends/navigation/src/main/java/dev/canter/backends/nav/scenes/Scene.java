package dev.canter.backends.nav.scenes;

import dev.canter.backends.nav.floor.Body;
import dev.canter.backends.nav.floor.Floor;
import dev.canter.backends.nav.floor.Pathfinder;
import dev.canter.backends.nav.floor.Routes;
import dev.canter.backends.nav.floor.Spot;
import dev.canter.backends.nav.mesh.BoxTree;
import dev.canter.backends.nav.mesh.Mesh;
import dev.canter.common.BadInputException;
import dev.canter.env.scene.Point;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A mesh with the floor of one body. All environments of a process share it. */
public final class Scene {
    /** An object's middle is off the floor, and the nearest floor within so many metres stands for it. */
    private static final double OBJECT_REACH = 2;

    private static final Map<Key, SoftLazy<Scene>> LOADED = new ConcurrentHashMap<>();

    private record Key(String stamp, Body body) {}

    private final SceneId id;
    private final Mesh mesh;
    private final Floor floor;
    private final Map<String, Goals> goalsByCategory = new ConcurrentHashMap<>();
    private final Map<Goals, Routes> toPoints = Collections.synchronizedMap(new WeakHashMap<>());
    private final Map<Goals, Routes> toViewPoints = Collections.synchronizedMap(new WeakHashMap<>());
    private volatile @Nullable BoxTree tree;

    public Scene(SceneId id, Mesh mesh, Body body) {
        this.id = id;
        this.mesh = mesh;
        try {
            floor = new Floor(mesh, body);
        } catch (BadInputException e) {
            throw new BadInputException(
                    "the scene " + id + " cannot be used: " + e.getMessage() + ". " + TripDrawer.FLOOR_HINT, e);
        }
        if (id instanceof SceneId.File(Path file)) UpAxisCheck.requireUpright(file, mesh, body, floor.episodeArea());
    }

    /** The process's one copy, which is loaded when it is first asked for. */
    public static SoftLazy<Scene> shared(SceneId id, Body body) {
        return LOADED.computeIfAbsent(
                new Key(id.stamp(), body), _ -> new SoftLazy<>(() -> new Scene(id, id.load(), body)));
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

    /** Built when it is first needed, which for a blind agent is never. */
    public BoxTree tree() {
        BoxTree built = tree;
        return built != null ? built : buildTree();
    }

    /** The things of a category that can be walked up to; perhaps none. */
    public Goals objects(String category) {
        Goals known = goalsByCategory.get(category);
        return known != null ? known : goalsByCategory.computeIfAbsent(category, _ -> ViewPoints.find(this, category));
    }

    /** The walks to goals that many episodes have. */
    public Routes routesTo(Goals goals, DistanceTo measure) {
        Map<Goals, Routes> known = measure == DistanceTo.POINT ? toPoints : toViewPoints;
        Routes routes = known.get(goals);
        if (routes != null) return routes;
        routes = new Routes();
        aim(routes, goals, measure, new Spot());
        new Pathfinder().solve(floor, routes);
        known.put(goals, routes);
        return routes;
    }

    /** Gives {@code routes} the targets that lie on the floor, without solving it. */
    public void aim(Routes routes, Goals goals, DistanceTo measure, Spot scratch) {
        routes.clear();
        for (int i = 0; i < goals.all().size(); i++) {
            Goals.Goal goal = goals.all().get(i);
            if (measure == DistanceTo.VIEW_POINTS) {
                addViewPoints(routes, goal, scratch);
            } else if (!goals.category().isEmpty()) {
                spotOfObject(goal).ifPresent(routes::add);
            } else if (floor.snap(goal.x(), goal.y(), goal.z(), Floor.SNAP, scratch)) {
                routes.add(scratch);
            }
        }
    }

    private void addViewPoints(Routes routes, Goals.Goal goal, Spot scratch) {
        float[] points = goal.viewPoints();
        for (int at = 0; at < points.length; at += 3) {
            if (floor.snap(points[at], points[at + 1], points[at + 2], Floor.SNAP, scratch)) routes.add(scratch);
        }
    }

    /**
     * The surface nearest to an object's middle. If no view point leads there, as when that is the top of a bed or a
     * roof, the nearest view point takes its place.
     */
    private Optional<Spot> spotOfObject(Goals.Goal goal) {
        var seenFrom = new Routes();
        addViewPoints(seenFrom, goal, new Spot());
        List<Spot> views = IntStream.range(0, seenFrom.targetCount())
                .mapToObj(seenFrom::target)
                .toList();
        var nearest = new Spot();
        if (floor.snap(goal.x(), goal.y(), goal.z(), OBJECT_REACH, nearest)
                && (views.isEmpty() || views.stream().anyMatch(view -> floor.connects(view, nearest)))) {
            return Optional.of(nearest);
        }
        var middle = new Point(goal.x(), goal.y(), goal.z());
        return views.stream()
                .min(Comparator.comparingDouble(
                        view -> view.point().minus(middle).length()));
    }

    private synchronized BoxTree buildTree() {
        BoxTree built = tree;
        if (built == null) built = new BoxTree(mesh);
        tree = built;
        return built;
    }
}
