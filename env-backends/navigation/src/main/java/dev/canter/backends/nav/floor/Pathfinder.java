package dev.canter.backends.nav.floor;

import static dev.canter.backends.nav.floor.ShortestPaths.DISTANCE;
import static dev.canter.backends.nav.floor.ShortestPaths.ONWARD_X;
import static dev.canter.backends.nav.floor.ShortestPaths.ONWARD_Z;
import static dev.canter.backends.nav.floor.ShortestPaths.STRIDE;
import static dev.canter.backends.nav.floor.ShortestPaths.X;
import static dev.canter.backends.nav.floor.ShortestPaths.Y;
import static dev.canter.backends.nav.floor.ShortestPaths.Z;

import dev.canter.backends.nav.floor.VisibilityGraph.Corner;
import dev.canter.env.scene.Point;
import java.util.ArrayList;
import java.util.List;

/**
 * Computes geodesic distances on a floor. At a reset, {@link #solve} finds each corner's distance to the nearest
 * target. At a step, {@link #distance} then only has to find the best corner or target that the agent can walk straight
 * to.
 *
 * <p>A waypoint is an int: the number of a corner, or {@code ~t} for target t. Not thread-safe.
 */
public final class Pathfinder {
    private static final double INFINITY = Double.POSITIVE_INFINITY;
    private static final double ROUNDING = 0.01;

    private final LineTracer tracer = new LineTracer();
    private final MinHeap heap = new MinHeap();
    /** The first waypoint of the path that {@link #tryCandidates} found last. */
    private int firstWaypoint;

    /** Fills in the paths to the targets that have been added to {@code paths}, by Dijkstra's algorithm. */
    public void solve(VisibilityGraph graph, ShortestPaths paths) {
        int corners = graph.corners.length;
        if (paths.next.length < corners) {
            paths.next = new int[corners];
            paths.table = new double[STRIDE * corners];
        }
        for (int corner = 0; corner < corners; corner++) {
            double direct = straightToTarget(graph, paths, graph.corners[corner]);
            paths.set(corner, direct, firstWaypoint);
        }
        heap.clear();
        for (int corner = 0; corner < corners; corner++) {
            if (paths.distance(corner) < INFINITY) heap.add(corner, paths.distance(corner));
        }
        while (heap.minKey() < INFINITY) {
            double distance = heap.minKey();
            int corner = heap.poll();
            if (distance > paths.distance(corner)) continue;
            int[] neighbours = graph.neighbours[corner];
            double[] lengths = graph.lengths[corner];
            for (int i = 0; i < neighbours.length; i++) {
                if (distance + lengths[i] >= paths.distance(neighbours[i])) continue;
                paths.set(neighbours[i], distance + lengths[i], corner);
                heap.add(neighbours[i], distance + lengths[i]);
            }
        }
        for (int corner = 0; corner < corners; corner++) storeGeometry(graph, paths, corner);
    }

    /** The length of the shortest path to a target, or infinity if there is none. */
    public double distance(VisibilityGraph graph, ShortestPaths paths, FloorPoint from) {
        double distance = search(graph, paths, from, 0, INFINITY, true);
        // Rounding can make the only useful corner fail the test for a taut path, so try again without that test.
        return distance < INFINITY ? distance : search(graph, paths, from, 0, INFINITY, false);
    }

    /** The same result, found faster after a move of length {@code moved} from a distance of {@code before}. */
    public double distance(VisibilityGraph graph, ShortestPaths paths, FloorPoint from, double before, double moved) {
        if (!graph.floor.isLevelAt(from)) return distance(graph, paths, from);
        // Any candidate shorter than this passes through a wall. A slide can bend, so allow for twice the move.
        double min = before - 2 * moved - ROUNDING;
        double distance = search(graph, paths, from, min, before + moved + ROUNDING, true);
        return distance < INFINITY ? distance : distance(graph, paths, from);
    }

    /** The points of the shortest path, from its start to a target. Empty if there is no path. */
    public List<Point> path(VisibilityGraph graph, ShortestPaths paths, FloorPoint from) {
        if (distance(graph, paths, from) == INFINITY) return List.of();
        List<Point> points = new ArrayList<>(List.of(from.toPoint()));
        for (int waypoint = firstWaypoint; ; waypoint = paths.next[waypoint]) {
            points.add(positionOf(graph, paths, waypoint).toPoint());
            if (waypoint < 0) return points;
        }
    }

    private double straightToTarget(VisibilityGraph graph, ShortestPaths paths, Corner corner) {
        FloorPoint from = corner.position();
        heap.clear();
        for (int target = 0; target < paths.targetCount(); target++) {
            FloorPoint to = paths.target(target);
            if (corner.isTangent(to.x - from.x, to.z - from.z) && graph.floor.connects(from, to)) {
                heap.add(~target, from.distanceTo(to));
            }
        }
        return tryCandidates(graph, paths, from);
    }

    /** Considers each waypoint through which the path, if nothing were in the way, has a length from min to max. */
    private double search(
            VisibilityGraph graph, ShortestPaths paths, FloorPoint from, double min, double max, boolean onlyTaut) {
        heap.clear();
        double minSquared = min > ROUNDING ? (min - ROUNDING) * (min - ROUNDING) : 0;
        double maxSquared = (max + ROUNDING) * (max + ROUNDING);
        for (int target = 0; target < paths.targetCount(); target++) {
            double x = from.x - paths.targetsXz[2 * target];
            double z = from.z - paths.targetsXz[2 * target + 1];
            if (x * x + z * z < minSquared || x * x + z * z > maxSquared) continue;
            double bound = from.distanceTo(paths.target(target));
            if (bound >= min && bound <= max) heap.add(~target, bound);
        }
        double[] table = paths.table;
        for (int corner = 0, at = 0; corner < graph.corners.length; corner++, at += STRIDE) {
            double x = from.x - table[at + X];
            double y = from.y - table[at + Y];
            double z = from.z - table[at + Z];
            double bound = Math.sqrt(x * x + y * y + z * z) + table[at + DISTANCE];
            if (bound < min || bound > max || bound == INFINITY) continue;
            if (!onlyTaut || (graph.corners[corner].isTangent(x, z) && isTaut(table, at, x, z))) {
                heap.add(corner, bound);
            }
        }
        return tryCandidates(graph, paths, from);
    }

    /** Whether a path that reaches a corner from this direction bends around the obstacle, as a shortest one must. */
    private static boolean isTaut(double[] table, int at, double x, double z) {
        double onX = table[at + ONWARD_X];
        double onZ = table[at + ONWARD_Z];
        double size = Math.abs(x) + Math.abs(z) + Math.abs(onX) + Math.abs(onZ);
        return x * onZ - z * onX >= -VisibilityGraph.TOLERANCE * size;
    }

    /** Traces a line to the heap's waypoints in the order of their lower bounds, until no other can be better. */
    private double tryCandidates(VisibilityGraph graph, ShortestPaths paths, FloorPoint from) {
        boolean level = graph.floor.isLevelAt(from);
        double best = INFINITY;
        while (heap.minKey() < best) {
            int waypoint = heap.poll();
            double walk = tracer.walkLength(graph.floor.grid(), from, positionOf(graph, paths, waypoint), level);
            double total = walk + (waypoint < 0 ? 0 : paths.distance(waypoint));
            if (total < best) {
                best = total;
                firstWaypoint = waypoint;
            }
        }
        return best;
    }

    /** Copies a corner's position and onward direction into the table that {@link #search} scans. */
    private static void storeGeometry(VisibilityGraph graph, ShortestPaths paths, int number) {
        Corner corner = graph.corners[number];
        int at = STRIDE * number;
        paths.table[at + X] = corner.position().x;
        paths.table[at + Y] = corner.position().y;
        paths.table[at + Z] = corner.position().z;
        if (paths.distance(number) == INFINITY) return;
        FloorPoint next = positionOf(graph, paths, paths.next[number]);
        double onX = next.x - corner.position().x;
        double onZ = next.z - corner.position().z;
        double side = Math.signum(corner.signX() * onZ - corner.signZ() * onX);
        paths.table[at + ONWARD_X] = side * onX;
        paths.table[at + ONWARD_Z] = side * onZ;
    }

    private static FloorPoint positionOf(VisibilityGraph graph, ShortestPaths paths, int waypoint) {
        return waypoint < 0 ? paths.target(~waypoint) : graph.corners[waypoint].position();
    }
}
