package dev.canter.backends.nav.map;

import dev.canter.backends.nav.mesh.Box;
import dev.canter.backends.nav.mesh.Thing;
import dev.canter.backends.nav.scenes.ActiveEpisode;
import dev.canter.backends.nav.scenes.Goals;
import dev.canter.backends.nav.scenes.Scene;
import dev.canter.common.internal.Trig;
import dev.canter.env.scene.Frame;
import dev.canter.env.scene.Point;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Paints the floor that the agent is on, with its trail, the goals, the shortest path and the fog of war. */
public final class TopDownMap {
    static final int BLOCKED = 0xffffff;
    static final int FREE = 0x969696;
    static final int FOGGED = 0x4b4b4b;
    static final int BORDER = 0x323232;
    static final int START = 0x0000c8;
    static final int GOAL = 0xc80000;
    static final int SHORTEST_PATH = 0x00c800;
    static final int VIEW_POINT = 0xf59696;
    static final int GOAL_BOX = 0x00af00;
    private static final int AGENT = 0xffd21e;

    /** Goals show if they are up to this far above the floor. */
    private static final double STOREY = 2;

    private final MapSettings settings;
    private final int trailSteps;
    private @Nullable Slice slice;
    private long edition;
    private int revealed;

    /** The trail is red by {@code timeLimit} steps, or by 1000 if that is 0. */
    public TopDownMap(MapSettings settings, int timeLimit) {
        this.settings = settings;
        trailSteps = timeLimit > 0 ? timeLimit : 1000;
    }

    public Frame paint(int width, int height, ActiveEpisode trip, Trail trail) {
        Slice floor = follow(trip, trail);
        var sheet = new Sheet(width, height, floor.bounds().grown(0.4));
        double pen = Math.max(1.5, Math.min(width, height) / 110.0);
        paintFloor(sheet, floor);
        if (trip.goals().isPresent()) {
            paintObjects(sheet, pen, floor, trip.scene(), trip.goals().get());
        }
        List<Point> path = settings.drawShortestPath() ? trip.shortestPath() : List.of();
        for (int i = 1; i < path.size(); i++) sheet.line(path.get(i - 1), path.get(i), pen, SHORTEST_PATH);
        if (settings.drawSource()) sheet.square(trip.start().point(), 1.5 * pen, START);
        for (Point goal : settings.drawGoalPositions() ? goals(trip) : List.<Point>of()) {
            if (isOn(floor, goal)) sheet.square(goal, 1.5 * pen, GOAL);
        }
        for (int pose = 1; pose <= trail.last(); pose++) {
            sheet.line(trail.place(pose - 1), trail.place(pose), pen, jet((double) trail.step(pose) / trailSteps));
        }
        paintAgent(sheet, pen, trail.place(trail.last()), trail.yaw(trail.last()));
        return sheet.frame();
    }

    /** The slice at the start's height, or at the agent's once it has left that floor. */
    private Slice follow(ActiveEpisode trip, Trail trail) {
        double now = trail.place(trail.last()).y();
        double height = Math.abs(now - trip.start().y()) <= Slice.THICKNESS
                ? trip.start().y()
                : now;
        if (slice == null || edition != trail.edition() || slice.height() != height) {
            slice = new Slice(trip.floor().grid(), height);
            edition = trail.edition();
            revealed = 0;
        }
        for (; settings.fogOfWar() && revealed < trail.kept(); revealed++) {
            slice.reveal(trail.place(revealed), trail.yaw(revealed), settings);
        }
        return slice;
    }

    private void paintFloor(Sheet sheet, Slice floor) {
        double pixel = sheet.pixel();
        for (int row = 0; row < sheet.frame().height(); row++) {
            for (int column = 0; column < sheet.frame().width(); column++) {
                double x = sheet.worldX(column);
                double z = sheet.worldZ(row);
                int color = BLOCKED;
                if (floor.isFree(x, z)) {
                    boolean inner = floor.isFree(x - pixel, z)
                            && floor.isFree(x + pixel, z)
                            && floor.isFree(x, z - pixel)
                            && floor.isFree(x, z + pixel);
                    color = !inner && settings.drawBorder()
                            ? BORDER
                            : settings.fogOfWar() && !floor.isSeen(x, z) ? FOGGED : FREE;
                }
                sheet.frame().setPixel(column, row, color);
            }
        }
    }

    private void paintObjects(Sheet sheet, double pen, Slice floor, Scene scene, Goals goals) {
        for (Goals.Goal goal : settings.drawViewPoints() ? goals.all() : List.<Goals.Goal>of()) {
            float[] points = goal.viewPoints();
            for (int at = 0; at < points.length; at += 3) {
                var point = new Point(points[at], points[at + 1], points[at + 2]);
                if (isOn(floor, point)) sheet.square(point, pen / 6, VIEW_POINT);
            }
        }
        if (!settings.drawGoalAabbs() || goals.category().isEmpty()) return;
        for (Thing thing : scene.mesh().things()) {
            Box box = thing.box();
            if (!thing.category().equals(goals.category()) || !isOn(floor, new Point(0, box.centerY(), 0))) continue;
            List<Point> corners = List.of(
                    new Point(box.minX(), 0, box.minZ()), new Point(box.maxX(), 0, box.minZ()),
                    new Point(box.maxX(), 0, box.maxZ()), new Point(box.minX(), 0, box.maxZ()));
            for (int i = 0; i < 4; i++) sheet.line(corners.get(i), corners.get((i + 1) % 4), pen / 2, GOAL_BOX);
        }
    }

    private static void paintAgent(Sheet sheet, double pen, Point at, double yaw) {
        Point nose = at.plus(new Point(-Trig.sin(yaw), 0, -Trig.cos(yaw)).times(3.5 * pen * sheet.pixel()));
        for (int color : new int[] {0, AGENT}) {
            double rim = color == AGENT ? 0 : pen * 0.7;
            sheet.line(at, at, 3 * pen + rim, color);
            sheet.line(at, nose, pen + rim, color);
        }
    }

    private static List<Point> goals(ActiveEpisode trip) {
        return trip.goals()
                .map(goals -> goals.all().stream()
                        .map(goal -> new Point(goal.x(), goal.y(), goal.z()))
                        .toList())
                .orElseGet(() -> List.of(new Point(trip.goalX(), trip.goalY(), trip.goalZ())));
    }

    private static boolean isOn(Slice floor, Point point) {
        return point.y() > floor.height() - Slice.THICKNESS && point.y() < floor.height() + STOREY;
    }

    /** From blue through green to red. */
    private static int jet(double share) {
        int color = 0;
        for (int peak = 3; peak >= 1; peak--) {
            color = color << 8
                    | (int) (255 * Math.clamp(1.5 - Math.abs(4 * Math.min(1, 0.1 + 0.9 * share) - peak), 0, 1));
        }
        return color;
    }
}
