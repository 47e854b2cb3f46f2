package dev.canter.backends.arm;

import dev.canter.env.scene.Color;
import dev.canter.env.scene.Geometry;
import dev.canter.env.scene.Pose;
import dev.canter.env.scene.Solid;
import java.util.List;

/** The solids that show one row. */
final class ArmLook {
    private static final Color FLOOR = new Color(0.62, 0.66, 0.7);
    private static final Color TABLE = new Color(0.9, 0.9, 0.87);
    private static final Color METAL = new Color(0.22, 0.24, 0.28);
    private static final Color UPPER_ARM = new Color(0.16, 0.45, 0.78);
    private static final Color FOREARM = new Color(0.3, 0.62, 0.9);
    private static final Color TIP = new Color(0.98, 0.72, 0.15);
    private static final Color TARGET = new Color(0.88, 0.2, 0.22);

    private static final double REACH = ArmModel.UPPER_LENGTH + ArmModel.FORE_LENGTH;

    private ArmLook() {}

    static List<Solid> of(ArmViews views, int row) {
        Pose shoulder = origin(views, row, ArmModel.UPPER_ARM);
        Pose elbow = origin(views, row, ArmModel.FOREARM);
        Pose tip = origin(views, row, ArmModel.TIP);
        return List.of(
                new Solid(new Geometry.Floor(0, 0), Pose.at(0, 0, 0), FLOOR),
                new Solid(new Geometry.Cylinder(REACH + 0.05, 0.01), Pose.at(0, 0, 0.01), TABLE),
                new Solid(new Geometry.Cylinder(0.12, 0.02), Pose.at(0, 0, 0.04), METAL),
                new Solid(new Geometry.Cylinder(0.05, ArmModel.HEIGHT / 2), Pose.at(0, 0, ArmModel.HEIGHT / 2), METAL),
                new Solid(new Geometry.Cylinder(0.07, 0.055), shoulder, METAL),
                link(shoulder, elbow, 0.04, UPPER_ARM),
                new Solid(new Geometry.Cylinder(0.055, 0.048), elbow, METAL),
                link(elbow, tip, 0.03, FOREARM),
                new Solid(new Geometry.Sphere(0.042), tip, TIP),
                new Solid(new Geometry.Sphere(0.048), origin(views, row, ArmModel.TARGET), TARGET));
    }

    private static Pose origin(ArmViews views, int row, int body) {
        double[] at = new double[3];
        views.position(row, body, at, 0);
        return Pose.at(at[0], at[1], at[2]);
    }

    private static Solid link(Pose from, Pose to, double radius, Color color) {
        double x = to.x() - from.x();
        double y = to.y() - from.y();
        double length = Math.sqrt(x * x + y * y);
        // A quarter turn about the level axis across the link lays the capsule's z along it.
        double half = Math.sqrt(0.5);
        var pose =
                new Pose(from.x() + x / 2, from.y() + y / 2, from.z(), half, -half * y / length, half * x / length, 0);
        return new Solid(new Geometry.Capsule(radius, length / 2), pose, color);
    }
}
