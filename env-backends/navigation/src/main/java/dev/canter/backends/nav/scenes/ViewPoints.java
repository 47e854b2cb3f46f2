package dev.canter.backends.nav.scenes;

import dev.canter.backends.nav.floor.Floor;
import dev.canter.backends.nav.floor.Spot;
import dev.canter.backends.nav.mesh.Box;
import dev.canter.backends.nav.mesh.Sightline;
import dev.canter.backends.nav.mesh.Thing;
import dev.canter.env.scene.Point;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.DoubleStream;

/** Finds where objects count as found: within a metre of them, and with nothing in between. */
final class ViewPoints {
    private static final double REACH = 1;
    /** Between them, every point is within Habitat's 0.1 m of one. */
    private static final double SPACING = 0.125;

    private static final double EYE = 0.88;
    /** How far below an object's base its floor may be. */
    private static final double DROP = 2;

    private ViewPoints() {}

    static Goals find(Scene scene, String category) {
        List<Goals.Goal> goals = new ArrayList<>();
        for (Thing thing : scene.mesh().things()) {
            if (!thing.category().equals(category)) continue;
            Box box = thing.box();
            float[] points = around(scene, box);
            if (points.length == 0) continue;
            goals.add(new Goals.Goal(
                    (float) box.centerX(), (float) box.centerY(), (float) box.centerZ(), points, goals.size()));
        }
        return new Goals(category, goals);
    }

    private static float[] around(Scene scene, Box box) {
        var found = DoubleStream.builder();
        var spot = new Spot();
        Box near = box.grown(REACH);
        // Off the lines of the floor's grid, on which a point would belong to either cell.
        for (double z = (Math.floor(near.minZ() / SPACING) + 0.1) * SPACING; z <= near.maxZ(); z += SPACING) {
            for (double x = (Math.floor(near.minX() / SPACING) + 0.1) * SPACING; x <= near.maxX(); x += SPACING) {
                if (standsBelow(scene.floor(), (float) x, box.minY(), (float) z, spot) && sees(scene, spot, box)) {
                    found.add(spot.x()).add(spot.y()).add(spot.z());
                }
            }
        }
        double[] values = found.build().toArray();
        float[] points = new float[values.length];
        for (int i = 0; i < points.length; i++) points[i] = (float) values[i];
        return points;
    }

    private static boolean standsBelow(Floor floor, double x, double base, double z, Spot out) {
        for (double y = base; y > base - DROP; y -= Floor.SNAP) {
            if (floor.snap(x, y, z, 0, out) && floor.isForEpisodes(out)) return true;
        }
        return false;
    }

    /** Looks towards the box's middle, as far as its surface. */
    private static boolean sees(Scene scene, Spot spot, Box box) {
        double gapX = spot.x() - Math.clamp(spot.x(), box.minX(), box.maxX());
        double gapZ = spot.z() - Math.clamp(spot.z(), box.minZ(), box.maxZ());
        if (gapX * gapX + gapZ * gapZ > REACH * REACH) return false;
        var eye = new Point(spot.x(), spot.y() + EYE, spot.z());
        Point toMiddle = new Point(box.centerX(), box.centerY(), box.centerZ()).minus(eye);
        Box shell = box.grown(0.01);
        double entry = Math.max(
                entry(eye.x(), toMiddle.x(), shell.minX(), shell.maxX()),
                Math.max(
                        entry(eye.y(), toMiddle.y(), shell.minY(), shell.maxY()),
                        entry(eye.z(), toMiddle.z(), shell.minZ(), shell.maxZ())));
        return !new Sightline(eye, eye.plus(toMiddle.times(entry))).isBlockedBy(scene.tree());
    }

    /** The share of the way after which a coordinate is within its limits. */
    private static double entry(double from, double by, double least, double most) {
        return from < least ? (least - from) / by : from > most ? (most - from) / by : 0;
    }
}
