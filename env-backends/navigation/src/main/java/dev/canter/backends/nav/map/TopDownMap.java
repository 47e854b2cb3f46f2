package dev.canter.backends.nav.map;

import dev.canter.backends.nav.mesh.Box;
import dev.canter.backends.nav.mesh.SceneObject;
import dev.canter.backends.nav.scenes.ActiveEpisode;
import dev.canter.backends.nav.scenes.Goals;
import dev.canter.backends.nav.scenes.NavScene;
import dev.canter.env.math.Trig;
import dev.canter.env.scene.Frame;
import dev.canter.env.scene.Point;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Paints the floor that the agent is on, with its trail, the goals, the shortest path and the fog of war. */
public final class TopDownMap {
    private static final int BLOCKED = 0xffffff;
    private static final int FREE = 0x969696;
    private static final int FOGGED = 0x4b4b4b;
    private static final int BORDER = 0x323232;
    private static final int START = 0x0000c8;
    private static final int GOAL = 0xc80000;
    private static final int SHORTEST_PATH = 0x00c800;
    private static final int VIEW_POINT = 0xf59696;
    private static final int GOAL_BOX = 0x00af00;
    private static final int AGENT = 0xffd21e;

    /** Goals are shown if they are up to this many metres above the slice. */
    private static final double STOREY = 2;

    private final MapSettings settings;
    private final int trailSteps;
    private @Nullable FloorSlice slice;
    private long trailVersion;
    /** How many poses of the trail have been applied to the slice's fog of war. */
    private int revealed;

    /** The trail's colour reaches red after {@code timeLimit} steps, or after 1000 if there is no limit. */
    public TopDownMap(MapSettings settings, int timeLimit) {
        this.settings = settings;
        trailSteps = timeLimit > 0 ? timeLimit : 1000;
    }

    public Frame paint(int width, int height, ActiveEpisode episode, Trail trail) {
        FloorSlice floor = currentSlice(episode, trail);
        var canvas = new MapCanvas(width, height, floor.bounds().grown(0.4));
        double pen = Math.max(1.5, Math.min(width, height) / 110.0);
        paintFloor(canvas, floor);
        episode.goals().ifPresent(goals -> paintObjects(canvas, pen, floor, episode.scene(), goals));
        List<Point> path = settings.drawShortestPath() ? episode.shortestPath() : List.of();
        for (int i = 1; i < path.size(); i++) canvas.line(path.get(i - 1), path.get(i), pen, SHORTEST_PATH);
        if (settings.drawSource()) canvas.square(episode.start().toPoint(), 1.5 * pen, START);
        for (Point goal : settings.drawGoalPositions() ? goals(episode) : List.<Point>of()) {
            if (isOn(floor, goal)) canvas.square(goal, 1.5 * pen, GOAL);
        }
        for (int pose = 1; pose <= trail.last(); pose++) {
            int color = jet((double) trail.step(pose) / trailSteps);
            canvas.line(trail.position(pose - 1), trail.position(pose), pen, color);
        }
        paintAgent(canvas, pen, trail.position(trail.last()), trail.yaw(trail.last()));
        return canvas.frame;
    }

    /** The slice at the start's height, or at the agent's once it has left that storey, with its fog up to date. */
    private FloorSlice currentSlice(ActiveEpisode episode, Trail trail) {
        double now = trail.position(trail.last()).y();
        double start = episode.start().y();
        double height = Math.abs(now - start) <= FloorSlice.THICKNESS ? start : now;
        if (slice == null || trailVersion != trail.version() || slice.height != height) {
            slice = new FloorSlice(episode.floor().grid(), height);
            trailVersion = trail.version();
            revealed = 0;
        }
        for (; settings.fogOfWar() && revealed < trail.fixedPoses(); revealed++) {
            slice.reveal(trail.position(revealed), trail.yaw(revealed), settings);
        }
        return slice;
    }

    private void paintFloor(MapCanvas canvas, FloorSlice floor) {
        for (int row = 0; row < canvas.frame.height(); row++) {
            for (int column = 0; column < canvas.frame.width(); column++) {
                int color = floorColor(floor, canvas.worldX(column), canvas.worldZ(row), canvas.metresPerPixel());
                canvas.frame.setPixel(column, row, color);
            }
        }
    }

    private int floorColor(FloorSlice floor, double x, double z, double pixel) {
        if (!floor.isFree(x, z)) return BLOCKED;
        boolean innerX = floor.isFree(x - pixel, z) && floor.isFree(x + pixel, z);
        boolean innerZ = floor.isFree(x, z - pixel) && floor.isFree(x, z + pixel);
        if (settings.drawBorder() && !(innerX && innerZ)) return BORDER;
        return settings.fogOfWar() && !floor.isSeen(x, z) ? FOGGED : FREE;
    }

    private void paintObjects(MapCanvas canvas, double pen, FloorSlice floor, NavScene scene, Goals goals) {
        for (Goals.Goal goal : settings.drawViewPoints() ? goals.all() : List.<Goals.Goal>of()) {
            float[] points = goal.viewPoints();
            for (int at = 0; at < points.length; at += 3) {
                var point = new Point(points[at], points[at + 1], points[at + 2]);
                if (isOn(floor, point)) canvas.square(point, pen / 6, VIEW_POINT);
            }
        }
        if (!settings.drawGoalAabbs() || goals.arePoints()) return;
        for (SceneObject object : scene.mesh().objects()) {
            Box box = object.box();
            if (!object.category().equals(goals.category()) || !isOn(floor, box.center())) continue;
            List<Point> corners = List.of(
                    new Point(box.minX(), 0, box.minZ()), new Point(box.maxX(), 0, box.minZ()),
                    new Point(box.maxX(), 0, box.maxZ()), new Point(box.minX(), 0, box.maxZ()));
            for (int i = 0; i < 4; i++) canvas.line(corners.get(i), corners.get((i + 1) % 4), pen / 2, GOAL_BOX);
        }
    }

    private static void paintAgent(MapCanvas canvas, double pen, Point at, double yaw) {
        Point nose = at.plus(new Point(-Trig.sin(yaw), 0, -Trig.cos(yaw)).times(3.5 * pen * canvas.metresPerPixel()));
        // First larger and in black, which leaves an outline.
        for (int color : new int[] {0, AGENT}) {
            double outline = color == AGENT ? 0 : pen * 0.7;
            canvas.line(at, at, 3 * pen + outline, color);
            canvas.line(at, nose, pen + outline, color);
        }
    }

    private static List<Point> goals(ActiveEpisode episode) {
        return episode.goals()
                .map(goals -> goals.all().stream().map(Goals.Goal::position).toList())
                .orElseGet(() -> List.of(new Point(episode.goalX(), episode.goalY(), episode.goalZ())));
    }

    private static boolean isOn(FloorSlice floor, Point point) {
        return point.y() > floor.height - FloorSlice.THICKNESS && point.y() < floor.height + STOREY;
    }

    /** The "jet" colour map, from blue through green to red. */
    private static int jet(double fraction) {
        int color = 0;
        for (int peak = 3; peak >= 1; peak--) {
            double component = 1.5 - Math.abs(4 * Math.min(1, 0.1 + 0.9 * fraction) - peak);
            color = color << 8 | (int) (255 * Math.clamp(component, 0, 1));
        }
        return color;
    }
}
