package dev.canter.backends.raster;

import dev.canter.env.scene.Point;

/** The barycentric weights of the point where a ray meets a triangle's plane, for interpolating vertex values. */
public final class Barycentric {
    private double second;
    private double third;

    /** Computes the weights. {@code a}, {@code b} and {@code c} are the indices of the corners in {@code positions}. */
    public void locate(float[] positions, int a, int b, int c, Point eye, Point ray) {
        Point first = point(positions, a);
        Point toSecond = point(positions, b).minus(first);
        Point toThird = point(positions, c).minus(first);
        Point toEye = eye.minus(first);
        Point across = ray.cross(toThird);
        double scale = 1 / toSecond.dot(across);
        second = toEye.dot(across) * scale;
        third = ray.dot(toEye.cross(toSecond)) * scale;
    }

    /** Interpolates the vectors that begin at three indices, one for each corner. */
    public Point blend(float[] values, int a, int b, int c) {
        return new Point(blend(values, a, b, c, 0), blend(values, a, b, c, 1), blend(values, a, b, c, 2));
    }

    private double blend(float[] values, int a, int b, int c, int axis) {
        float first = values[a + axis];
        return first + second * (values[b + axis] - first) + third * (values[c + axis] - first);
    }

    private static Point point(float[] values, int at) {
        return new Point(values[at], values[at + 1], values[at + 2]);
    }
}
