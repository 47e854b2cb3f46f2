package dev.canter.backends.raster;

import dev.canter.env.scene.Point;

/** Where a ray meets a triangle's plane, as weights of its corners, with which to blend normals or texture places. */
public final class Barycentric {
    private double second;
    private double third;

    /** Takes where the three corners begin in {@code positions}. */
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

    /** Blends the values at three places, one for each corner. */
    public double blend(float[] values, int a, int b, int c) {
        return values[a] + second * (values[b] - values[a]) + third * (values[c] - values[a]);
    }

    private static Point point(float[] values, int at) {
        return new Point(values[at], values[at + 1], values[at + 2]);
    }
}
