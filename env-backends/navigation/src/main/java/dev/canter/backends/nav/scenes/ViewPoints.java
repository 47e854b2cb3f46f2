package dev.canter.backends.nav.scenes;

import dev.canter.backends.nav.floor.Floor;
import dev.canter.backends.nav.floor.FloorPoint;
import dev.canter.backends.nav.mesh.Box;
import dev.canter.backends.nav.mesh.LineOfSight;
import dev.canter.backends.nav.mesh.SceneObject;
import dev.canter.env.scene.Point;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.DoubleStream;

/** Finds the view points of objects: floor positions within a metre of an object, from which it can be seen. */
final class ViewPoints {
    private static final double REACH = 1;
    /** Small enough that any position between view points is within 0.1 m, the usual success distance, of one. */
    private static final double SPACING = 0.125;

    private static final double EYE_HEIGHT = 0.88;
    /** How far below an object's base its floor may be. */
    private static final double MAX_DROP = 2;

    private ViewPoints() {}

    static Goals find(NavScene scene, String category) {
        List<Goals.Goal> goals = new ArrayList<>();
        for (SceneObject object : scene.mesh().objects()) {
            if (!object.category().equals(category)) continue;
            Box box = object.box();
            float[] points = around(scene, box);
            if (points.length == 0) continue;
            Point at = box.center();
            goals.add(new Goals.Goal((float) at.x(), (float) at.y(), (float) at.z(), points, goals.size()));
        }
        return new Goals(category, goals);
    }

    private static float[] around(NavScene scene, Box box) {
        var found = DoubleStream.builder();
        var position = new FloorPoint();
        Box near = box.grown(REACH);
        // The offset of 0.1 keeps the points off the lines of the floor's grid, where either cell could claim them.
        for (double z = (Math.floor(near.minZ() / SPACING) + 0.1) * SPACING; z <= near.maxZ(); z += SPACING) {
            for (double x = (Math.floor(near.minX() / SPACING) + 0.1) * SPACING; x <= near.maxX(); x += SPACING) {
                if (findFloorBelow(scene.floor(), (float) x, box.minY(), (float) z, position)
                        && sees(scene, position, box)) {
                    found.add(position.x()).add(position.y()).add(position.z());
                }
            }
        }
        double[] values = found.build().toArray();
        float[] points = new float[values.length];
        for (int i = 0; i < points.length; i++) points[i] = (float) values[i];
        return points;
    }

    private static boolean findFloorBelow(Floor floor, double x, double base, double z, FloorPoint out) {
        for (double y = base; y > base - MAX_DROP; y -= Floor.SNAP_DISTANCE) {
            if (floor.snap(x, y, z, 0, out) && floor.isInEpisodeArea(out)) return true;
        }
        return false;
    }

    /** Whether the box is within reach, and nothing blocks the line towards its centre before that line enters it. */
    private static boolean sees(NavScene scene, FloorPoint position, Box box) {
        double gapX = position.x() - Math.clamp(position.x(), box.minX(), box.maxX());
        double gapZ = position.z() - Math.clamp(position.z(), box.minZ(), box.maxZ());
        if (gapX * gapX + gapZ * gapZ > REACH * REACH) return false;
        var camera = new Point(position.x(), position.y() + EYE_HEIGHT, position.z());
        Point toCenter = box.center().minus(camera);
        Box shell = box.grown(0.01);
        double entry = entry(camera.x(), toCenter.x(), shell.minX(), shell.maxX());
        entry = Math.max(entry, entry(camera.y(), toCenter.y(), shell.minY(), shell.maxY()));
        entry = Math.max(entry, entry(camera.z(), toCenter.z(), shell.minZ(), shell.maxZ()));
        return !new LineOfSight(camera, camera.plus(toCenter.times(entry))).isBlockedBy(scene.bvh());
    }

    /** The fraction of a move at which one coordinate comes within its limits. */
    private static double entry(double from, double by, double min, double max) {
        return from < min ? (min - from) / by : from > max ? (max - from) / by : 0;
    }
}
