package dev.canter.backends.classic;

import dev.canter.env.scene.Color;
import dev.canter.env.scene.Geometry;
import dev.canter.env.scene.Point;
import dev.canter.env.scene.Pose;
import dev.canter.env.scene.Solid;
import java.nio.FloatBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** The solids that draw a {@link MountainCar}: hills whose height is a sine of the position, a flag and the car. */
final class MountainCarSolids {
    private static final double HALF_WIDTH = 0.16;
    private static final int SLICES = 96;
    private static final Solid HILLS = new Solid(hills(-1.3, 0.7), Pose.at(0, 0, 0), new Color(0.5, 0.68, 0.45));

    private MountainCarSolids() {}

    static List<Solid> of(double position, double goal) {
        Point flag = ground(goal).plus(new Point(0, 0.8 * HALF_WIDTH, 0));
        Point top = flag.plus(new Point(0, 0, 0.2));
        Pose car = Pose.along(ground(position), new Point(-0.9 * Math.cos(3 * position), 0, 1));
        List<Solid> solids = new ArrayList<>(List.of(
                Solid.floor(0),
                HILLS,
                Solid.rod(flag, top, 0.005, ClassicShapes.METAL),
                ClassicShapes.box(
                        Pose.at(top.x() + 0.05, top.y(), top.z() - 0.03), 0.05, 0.002, 0.03, ClassicShapes.LIMB),
                ClassicShapes.box(onCar(car, 0, 0, 0.045), 0.08, 0.04, 0.018, ClassicShapes.BODY),
                ClassicShapes.box(onCar(car, -0.012, 0, 0.078), 0.04, 0.035, 0.016, ClassicShapes.BODY)));
        for (double x : List.of(-0.05, 0.05)) {
            for (double y : List.of(-0.042, 0.042)) {
                solids.add(ClassicShapes.disc(onCar(car, x, y, 0.024).position(), 0.024, 0.008, ClassicShapes.DARK));
            }
        }
        return solids;
    }

    private static Pose onCar(Pose car, double x, double y, double z) {
        return car.shifted(car.rotate(new Point(x, y, z)));
    }

    private static Point ground(double position) {
        return new Point(position, 0, 0.36 + 0.3 * Math.sin(3 * position));
    }

    /**
     * A mesh of slices along x. Each has four corners: bottom and top at the front, then top and bottom at the back.
     */
    private static Geometry hills(double from, double to) {
        FloatBuffer positions = FloatBuffer.allocate(12 * (SLICES + 1));
        IntStream.Builder triangles = IntStream.builder();
        for (int slice = 0; slice <= SLICES; slice++) {
            Point top = ground(from + (to - from) * slice / SLICES);
            for (int corner = 0; corner < 4; corner++) {
                positions.put((float) top.x()).put((float) (corner < 2 ? -HALF_WIDTH : HALF_WIDTH));
                positions.put(corner % 3 == 0 ? 0 : (float) top.z());
                int here = 4 * slice + corner;
                if (slice > 0 && corner < 3) quad(triangles, here - 4, here, here + 1, here - 3);
            }
        }
        quad(triangles, 0, 1, 2, 3);
        quad(triangles, 4 * SLICES + 3, 4 * SLICES + 2, 4 * SLICES + 1, 4 * SLICES);
        return new Geometry.Mesh(positions.array(), triangles.build().toArray());
    }

    private static void quad(IntStream.Builder triangles, int a, int b, int c, int d) {
        IntStream.of(a, b, c, a, c, d).forEach(triangles);
    }
}
