package dev.canter.backends.classic;

import dev.canter.env.scene.Color;
import dev.canter.env.scene.Geometry;
import dev.canter.env.scene.Point;
import dev.canter.env.scene.Pose;
import dev.canter.env.scene.Solid;
import java.util.List;

/** The colours and shapes that draw the classic tasks. The tasks move in the plane y = 0, and are seen from -y. */
final class ClassicShapes {
    static final Color BODY = new Color(0.16, 0.42, 0.8);
    static final Color LIMB = new Color(0.98, 0.55, 0.14);
    static final Color METAL = new Color(0.62, 0.65, 0.7);
    static final Color DARK = new Color(0.2, 0.22, 0.26);
    static final Color GOAL = new Color(0.15, 0.7, 0.35);

    private ClassicShapes() {}

    /** The far end of a rod that starts at {@code from} and leans by {@code angle} from upright towards +x. */
    static Point rodEnd(Point from, double length, double angle) {
        return from.plus(new Point(length * Math.sin(angle), 0, length * Math.cos(angle)));
    }

    /** A cylinder whose axis is along y, such as a wheel or an axle. */
    static Solid disc(Point center, double radius, double halfWidth, Color color) {
        return new Solid(new Geometry.Cylinder(radius, halfWidth), Pose.along(center, new Point(0, 1, 0)), color);
    }

    static Solid box(Pose pose, double halfX, double halfY, double halfZ, Color color) {
        return new Solid(new Geometry.Box(halfX, halfY, halfZ), pose, color);
    }

    /** The floor, and a post behind the plane of motion that holds an axle through {@code pivot}. */
    static List<Solid> stand(Point pivot, double thickness) {
        Point head = pivot.plus(new Point(0, 5 * thickness, 0));
        Point foot = new Point(head.x(), head.y(), 0);
        return List.of(
                Solid.floor(0),
                new Solid(new Geometry.Cylinder(6 * thickness, thickness), Pose.at(foot.x(), foot.y(), 0), DARK),
                Solid.rod(foot, head, thickness, METAL),
                disc(pivot.plus(new Point(0, 2 * thickness, 0)), 0.6 * thickness, 4 * thickness, METAL),
                disc(head, 2 * thickness, 1.5 * thickness, DARK));
    }
}
