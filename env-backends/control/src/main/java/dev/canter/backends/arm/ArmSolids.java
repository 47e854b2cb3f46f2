package dev.canter.backends.arm;

import dev.canter.env.scene.Color;
import dev.canter.env.scene.Geometry;
import dev.canter.env.scene.Pose;
import dev.canter.env.scene.Solid;
import java.util.List;

/** The solids that draw one row of a {@link PlanarArm}. */
final class ArmSolids {
    private static final Color FLOOR = new Color(0.62, 0.66, 0.7);
    private static final Color TABLE = new Color(0.9, 0.9, 0.87);
    private static final Color METAL = new Color(0.22, 0.24, 0.28);
    private static final Color UPPER_ARM = new Color(0.16, 0.45, 0.78);
    private static final Color FOREARM = new Color(0.3, 0.62, 0.9);
    private static final Color TIP = new Color(0.98, 0.72, 0.15);
    private static final Color TARGET = new Color(0.88, 0.2, 0.22);

    private static final double REACH = ArmModel.UPPER_LENGTH + ArmModel.FORE_LENGTH;

    private ArmSolids() {}

    static List<Solid> of(ArmKinematics kinematics, int row) {
        Pose shoulder = origin(kinematics, row, ArmModel.UPPER_ARM);
        Pose elbow = origin(kinematics, row, ArmModel.FOREARM);
        Pose tip = origin(kinematics, row, ArmModel.TIP);
        return List.of(
                new Solid(new Geometry.Floor(0, 0), Pose.at(0, 0, 0), FLOOR),
                new Solid(new Geometry.Cylinder(REACH + 0.05, 0.01), Pose.at(0, 0, 0.01), TABLE),
                new Solid(new Geometry.Cylinder(0.12, 0.02), Pose.at(0, 0, 0.04), METAL),
                new Solid(new Geometry.Cylinder(0.05, ArmModel.HEIGHT / 2), Pose.at(0, 0, ArmModel.HEIGHT / 2), METAL),
                new Solid(new Geometry.Cylinder(0.07, 0.055), shoulder, METAL),
                Solid.rod(shoulder.position(), elbow.position(), 0.04, UPPER_ARM),
                new Solid(new Geometry.Cylinder(0.055, 0.048), elbow, METAL),
                Solid.rod(elbow.position(), tip.position(), 0.03, FOREARM),
                new Solid(new Geometry.Sphere(0.042), tip, TIP),
                new Solid(new Geometry.Sphere(0.048), origin(kinematics, row, ArmModel.TARGET), TARGET));
    }

    private static Pose origin(ArmKinematics kinematics, int row, int body) {
        double[] xyz = new double[3];
        kinematics.writePosition(row, body, xyz, 0);
        return Pose.at(xyz[0], xyz[1], xyz[2]);
    }
}
