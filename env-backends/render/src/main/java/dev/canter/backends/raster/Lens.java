package dev.canter.backends.raster;

import dev.canter.env.scene.Point;

/**
 * How the world maps to pixels, which count from the top left. Pixel (0, 0) has its middle at (0.5, 0.5).
 *
 * @param forward with {@code right}, unit vectors at a right angle
 * @param scale pixels for each metre: at a depth of 1 with perspective, and at any depth without
 * @param near what is at a lesser depth is cut away
 */
public record Lens(
        Point eye, Point forward, Point right, int width, int height, double scale, double near, boolean perspective) {
    /** With a vertical field of view in degrees. */
    public static Lens perspective(
            Point eye, Point forward, Point right, int width, int height, double fov, double near) {
        double scale = height / 2.0 / StrictMath.tan(Math.toRadians(fov) / 2);
        return new Lens(eye, forward, right, width, height, scale, near, true);
    }

    public static Lens parallel(Point center, Point forward, Point right, int width, int height, double scale) {
        return new Lens(center, forward, right, width, height, scale, -Double.MAX_VALUE, false);
    }

    public Point down() {
        return forward.cross(right);
    }

    /** The pixel's x and y, and the depth. */
    public Point project(Point world) {
        Point offset = world.minus(eye);
        double depth = offset.dot(forward);
        return new Point(x(offset.dot(right), depth), y(offset.dot(down()), depth), depth);
    }

    /** With perspective, the way from the eye to what is seen at a place in the picture at a depth of 1. */
    public Point ray(double x, double y) {
        return forward.plus(right.times((x - width / 2.0) / scale)).plus(down().times((y - height / 2.0) / scale));
    }

    /** What depth buffers hold, as it is linear across the picture of a triangle. Greater is nearer. */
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
