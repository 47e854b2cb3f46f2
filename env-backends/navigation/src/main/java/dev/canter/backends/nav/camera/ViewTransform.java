package dev.canter.backends.nav.camera;

import dev.canter.env.math.Trig;

/**
 * A camera's pose and projection, as linear functions of a world position. The function {@link #DEPTH} gives the depth.
 * {@link #COLUMN} and {@link #ROW}, divided by it, give pixel coordinates, which are whole at pixel centres.
 */
final class ViewTransform {
    /** The smallest depth that it is safe to divide by. */
    static final double NEAR = 1e-3;

    /** A function is named by the index of the first of its four coefficients. */
    static final int COLUMN = 0;

    static final int ROW = 4;
    static final int DEPTH = 8;

    /** Two more functions are 0 at the right and bottom edges of the image. All five are positive in view. */
    static final int FUNCTIONS = 5;

    private final CameraOptics optics;
    private final double focal;
    private final double[] offset;
    /** The camera's right, up and back axes in the agent's frame. {@link #axes} has them in the world's frame. */
    private final double[] mount = {1, 0, 0, 0, 1, 0, 0, 0, 1};

    private final double[] axes = new double[9];
    private final double[] functions = new double[4 * FUNCTIONS];

    ViewTransform(CameraOptics optics) {
        this.optics = optics;
        focal = optics.width() / 2.0 / StrictMath.tan(Math.toRadians(optics.hfov()) / 2);
        offset = optics.position().stream().mapToDouble(value -> value).toArray();
        for (int axis = 0; axis < 3; axis++) {
            rotate(mount, axis, optics.orientation().get(axis));
        }
    }

    void moveTo(double x, double y, double z, double yaw, double tilt) {
        double cos = Trig.cos(tilt);
        double sin = Trig.sin(tilt);
        for (int i = 0; i < 3; i++) {
            axes[i] = mount[i];
            axes[3 + i] = cos * mount[3 + i] + sin * mount[6 + i];
            axes[6 + i] = cos * mount[6 + i] - sin * mount[3 + i];
        }
        rotate(axes, 1, yaw);
        for (int i = 0; i < 3; i++) {
            double depth = -axes[6 + i];
            functions[COLUMN + i] = focal * axes[i] + (optics.width() - 1) / 2.0 * depth;
            functions[ROW + i] = -focal * axes[3 + i] + (optics.height() - 1) / 2.0 * depth;
            functions[DEPTH + i] = depth;
            functions[DEPTH + 4 + i] = (optics.width() - 1) * depth - functions[COLUMN + i];
            functions[DEPTH + 8 + i] = (optics.height() - 1) * depth - functions[ROW + i];
        }
        double eyeX = x + Trig.cos(yaw) * offset[0] + Trig.sin(yaw) * offset[2];
        double eyeZ = z - Trig.sin(yaw) * offset[0] + Trig.cos(yaw) * offset[2];
        for (int at = 0; at < functions.length; at += 4) {
            functions[at + 3] =
                    -(functions[at] * eyeX + functions[at + 1] * (y + offset[1]) + functions[at + 2] * eyeZ);
        }
    }

    double apply(int function, double x, double y, double z) {
        return functions[function] * x
                + functions[function + 1] * y
                + functions[function + 2] * z
                + functions[function + 3];
    }

    /** The change of a function for each metre along an axis. */
    double slope(int function, int axis) {
        return functions[function + axis];
    }

    /** Rotates three vectors about a coordinate axis. */
    private static void rotate(double[] vectors, int axis, double angle) {
        double cos = Trig.cos(angle);
        double sin = Trig.sin(angle);
        for (int at = 0; at < vectors.length; at += 3) {
            double from = vectors[at + (axis + 1) % 3];
            double to = vectors[at + (axis + 2) % 3];
            vectors[at + (axis + 1) % 3] = cos * from - sin * to;
            vectors[at + (axis + 2) % 3] = sin * from + cos * to;
        }
    }
}
