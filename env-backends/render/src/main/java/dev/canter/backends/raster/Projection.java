package dev.canter.backends.raster;

import dev.canter.env.scene.Point;

/**
 * A perspective or parallel projection from the world to pixels. Pixel (0, 0) is at the top left, and has its centre at
 * (0.5, 0.5).
 *
 * @param forward a unit vector, at a right angle to the unit vector {@code right}
 * @param scale pixels per metre: at a depth of 1 with perspective, and at any depth without
 * @param near anything at a smaller depth is clipped
 */
public record Projection(
        Point eye, Point forward, Point right, int width, int height, double scale, double near, boolean perspective) {
    /** {@code fov} is the vertical field of view in degrees. */
    public static Projection perspective(
            Point eye, Point forward, Point right, int width, int height, double fov, double near) {
        double scale = height / 2.0 / StrictMath.tan(Math.toRadians(fov) / 2);
        return new Projection(eye, forward, right, width, height, scale, near, true);
    }

    public static Projection parallel(Point center, Point forward, Point right, int width, int height, double scale) {
        return new Projection(center, forward, right, width, height, scale, -Double.MAX_VALUE, false);
    }

    public Point down() {
        return forward.cross(right);
    }

    /** Returns the image's x and y of a point, and its depth as z. */
    public Point project(Point world) {
        Point offset = world.minus(eye);
        double depth = offset.dot(forward);
        return new Point(x(offset.dot(right), depth), y(offset.dot(down()), depth), depth);
    }

    /** For a perspective projection, the vector from the eye through a position in the image to a depth of 1. */
    public Point ray(double x, double y) {
        return forward.plus(right.times((x - width / 2.0) / scale)).plus(down().times((y - height / 2.0) / scale));
    }

    /** The value that depth buffers hold, because it is linear across a projected triangle. Greater is nearer. */
    public double nearness(double depth) {
        return perspective ? 1 / depth : -depth;
    }

    double x(double rightward, double depth) {
        return width / 2.0 + scale * (perspective ? rightward / depth : rightward);
    }

    double y(double downward, double depth) {
        return height / 2.0 + scale * (perspective ? downward / depth : downward);
    }
}
