package dev.canter.backends.nav.floor;

import dev.canter.env.scene.Point;
import java.util.ArrayList;
import java.util.List;

/** Measures shortest walks. One thread may use it. */
public final class Pathfinder {
    private static final double FAR = Double.POSITIVE_INFINITY;
    private static final double ROUNDING = 0.01;

    private final Tracer tracer = new Tracer();
    private final Heap heap = new Heap();
    /** Where the last measured walk goes first: a corner, or the complement of a target. */
    private int first;

    /** Works out the walks to the targets that {@code routes} has been given. */
    public void solve(Floor floor, Routes routes) {
        Corners corners = floor.corners();
        if (routes.next.length < corners.count()) {
            routes.next = new int[corners.count()];
            routes.table = new double[Routes.WIDTH * corners.count()];
        }
        double[] table = routes.table;
        for (int corner = 0; corner < corners.count(); corner++) {
            table[Routes.WIDTH * corner + Routes.LEFT] = straightToTarget(floor, routes, corners.get(corner));
            routes.next[corner] = first;
        }
        heap.clear();
        for (int corner = 0; corner < corners.count(); corner++) {
            if (left(table, corner) < FAR) heap.add(corner, left(table, corner));
        }
        while (heap.leastKey() < FAR) {
            double left = heap.leastKey();
            int corner = heap.take();
            if (left > left(table, corner)) continue;
            int[] neighbours = corners.neighbours(corner);
            double[] lengths = corners.lengths(corner);
            for (int i = 0; i < neighbours.length; i++) {
                if (left + lengths[i] >= left(table, neighbours[i])) continue;
                table[Routes.WIDTH * neighbours[i] + Routes.LEFT] = left + lengths[i];
                routes.next[neighbours[i]] = corner;
                heap.add(neighbours[i], left + lengths[i]);
            }
        }
        for (int corner = 0; corner < corners.count(); corner++) describe(floor, routes, corner);
    }

    /** The length of the shortest walk to a target, or infinity if there is none. */
    public double distance(Floor floor, Routes routes, Spot from) {
        double distance = search(floor, routes, from, 0, FAR, true);
        // Rounding can make the one useful corner look useless.
        return distance < FAR ? distance : search(floor, routes, from, 0, FAR, false);
    }

    /** The same but faster, after a move of length {@code moved} from a spot whose distance was {@code before}. */
    public double distance(Floor floor, Routes routes, Spot from, double before, double moved) {
        if (!floor.islands().of(from.cell).level()) return distance(floor, routes, from);
        // A walk that would be shorter than this passes through a wall. A slide may bend, hence twice the move.
        double least = before - 2 * moved - ROUNDING;
        double distance = search(floor, routes, from, least, before + moved + ROUNDING, true);
        return distance < FAR ? distance : distance(floor, routes, from);
    }

    /** The points of the shortest walk, from its start to a target; none if there is no walk. */
    public List<Point> path(Floor floor, Routes routes, Spot from) {
        if (distance(floor, routes, from) == FAR) return List.of();
        List<Point> points = new ArrayList<>(List.of(from.point()));
        for (int stop = first; ; stop = routes.next[stop]) {
            points.add(spotOf(floor, routes, stop).point());
            if (stop < 0) return points;
        }
    }

    private double straightToTarget(Floor floor, Routes routes, Corners.Corner corner) {
        Spot from = corner.spot();
        heap.clear();
        for (int target = 0; target < routes.targetCount; target++) {
            Spot to = routes.targets[target];
            if (corner.grazes(to.x - from.x, to.z - from.z) && floor.connects(from, to)) {
                heap.add(~target, from.distanceTo(to));
            }
        }
        return bestInSight(floor, routes, from);
    }

    private double search(Floor floor, Routes routes, Spot from, double least, double most, boolean onlyTaut) {
        heap.clear();
        double inner = least > ROUNDING ? (least - ROUNDING) * (least - ROUNDING) : 0;
        double outer = (most + ROUNDING) * (most + ROUNDING);
        for (int target = 0; target < routes.targetCount; target++) {
            double x = from.x - routes.plans[2 * target];
            double z = from.z - routes.plans[2 * target + 1];
            if (x * x + z * z < inner || x * x + z * z > outer) continue;
            double bound = from.distanceTo(routes.targets[target]);
            if (bound >= least && bound <= most) heap.add(~target, bound);
        }
        Corners corners = floor.corners();
        double[] table = routes.table;
        for (int corner = 0, at = 0; corner < corners.count(); corner++, at += Routes.WIDTH) {
            double x = from.x - table[at + Routes.X];
            double y = from.y - table[at + Routes.Y];
            double z = from.z - table[at + Routes.Z];
            double bound = Math.sqrt(x * x + y * y + z * z) + table[at + Routes.LEFT];
            if (bound < least || bound > most || bound == FAR) continue;
            if (!onlyTaut || (corners.get(corner).grazes(x, z) && bendsRound(table, at, x, z))) heap.add(corner, bound);
        }
        return bestInSight(floor, routes, from);
    }

    /** Whether a walk that comes from this direction has the obstacle inside its bend. No other is shortest. */
    private static boolean bendsRound(double[] table, int at, double x, double z) {
        double onX = table[at + Routes.ON_X];
        double onZ = table[at + Routes.ON_Z];
        return x * onZ - z * onX >= -Corners.PLAY * (Math.abs(x) + Math.abs(z) + Math.abs(onX) + Math.abs(onZ));
    }

    /** Tries the heap's stops in the order of their lower bounds, until none is left that could be better. */
    private double bestInSight(Floor floor, Routes routes, Spot from) {
        boolean level = floor.islands().of(from.cell).level();
        double best = FAR;
        while (heap.leastKey() < best) {
            int stop = heap.take();
            double walk = tracer.walk(floor.grid(), from, spotOf(floor, routes, stop), level);
            double total = walk + (stop < 0 ? 0 : left(routes.table, stop));
            if (total < best) {
                best = total;
                first = stop;
            }
        }
        return best;
    }

    private static void describe(Floor floor, Routes routes, int number) {
        Corners.Corner corner = floor.corners().get(number);
        int at = Routes.WIDTH * number;
        routes.table[at + Routes.X] = corner.spot().x;
        routes.table[at + Routes.Y] = corner.spot().y;
        routes.table[at + Routes.Z] = corner.spot().z;
        if (left(routes.table, number) == FAR) return;
        Spot next = spotOf(floor, routes, routes.next[number]);
        double onX = next.x - corner.spot().x;
        double onZ = next.z - corner.spot().z;
        double side = Math.signum(corner.signX() * onZ - corner.signZ() * onX);
        routes.table[at + Routes.ON_X] = side * onX;
        routes.table[at + Routes.ON_Z] = side * onZ;
    }

    private static Spot spotOf(Floor floor, Routes routes, int stop) {
        return stop < 0 ? routes.targets[~stop] : floor.corners().get(stop).spot();
    }

    private static double left(double[] table, int corner) {
        return table[Routes.WIDTH * corner + Routes.LEFT];
    }
}
