package dev.canter.backends.render;

import dev.canter.backends.raster.Barycentric;
import dev.canter.backends.raster.Projection;
import dev.canter.env.scene.Color;
import dev.canter.env.scene.Point;
import dev.canter.env.scene.Scene;

/** Shades the samples of one image. The light comes from a sun, from the sky, and from a weak lamp on the camera. */
final class Lighting {
    private static final Color HORIZON = Gamma.toLinear(new Color(0.92, 0.94, 0.97));
    private static final Color ZENITH = Gamma.toLinear(new Color(0.5, 0.68, 0.93));

    /** The side of a square of the floor's chequer pattern, in metres. */
    private static final double SQUARE = 0.5;

    /** The fraction by which every other square is darker. */
    private static final double CHEQUER = 0.19;

    /** The distance at which the floor has half faded into the sky, as a multiple of the camera's distance. */
    private static final double HAZE = 4.5;

    private final ShadowMap shadows;
    private final Point eye;
    private final Point target;
    private final Point cornerRay;
    private final Point rayPerX;
    private final Point rayPerY;
    private final double haze;

    Lighting(Scene scene, Projection view, ShadowMap shadows) {
        this.shadows = shadows;
        eye = view.eye();
        target = scene.target();
        cornerRay = view.ray(0, 0);
        rayPerX = view.ray(1, 0).minus(cornerRay);
        rayPerY = view.ray(0, 1).minus(cornerRay);
        haze = 1 / (HAZE * scene.camera().camDistance());
    }

    void sky(double x, double y, LinearColor out) {
        Point ray = ray(x, y);
        double height = Math.max(0, ray.z() / ray.length());
        out.set(HORIZON, 1, 1, 1);
        out.mix(ZENITH, height / (height + 0.3));
    }

    void floor(ModelInstance instance, double x, double y, double depth, LinearColor out) {
        double rayX = cornerRay.x() + x * rayPerX.x() + y * rayPerY.x();
        double rayY = cornerRay.y() + x * rayPerX.y() + y * rayPerY.y();
        double rayZ = cornerRay.z() + y * rayPerY.z();
        double px = eye.x() + depth * rayX;
        double py = eye.y() + depth * rayY;
        // The pattern is averaged over the floor that the pixel covers along each axis, to avoid aliasing.
        double slide = rayPerY.z() / rayZ;
        double spanX = depth * (Math.abs(rayPerX.x()) + Math.abs(rayPerY.x() - rayX * slide));
        double spanY = depth * (Math.abs(rayPerX.y()) + Math.abs(rayPerY.y() - rayY * slide));
        double tone = 1 - CHEQUER / 2 * (1 + stripes(px + target.x(), spanX) * stripes(py + target.y(), spanY));
        double sun = shadows.sunlight(px, py, eye.z() + depth * rayZ);
        out.set(instance.color(), tone * (0.3 + 0.7 * sun), tone * (0.34 + 0.66 * sun), tone * (0.42 + 0.58 * sun));
        double far = (px * px + py * py) * haze * haze;
        out.mix(HORIZON, far / (1 + far));
    }

    void surface(SceneMesh mesh, int triangle, double x, double y, double depth, Barycentric weights, LinearColor out) {
        Point ray = ray(x, y);
        int a = 3 * mesh.corners[3 * triangle];
        int b = 3 * mesh.corners[3 * triangle + 1];
        int c = 3 * mesh.corners[3 * triangle + 2];
        weights.locate(mesh.positions, a, b, c, eye, ray);
        Point normal = weights.blend(mesh.normals, a, b, c).unit();
        Point toEye = ray.unit().times(-1);
        // The point is lifted off the surface, which would otherwise cast a shadow on itself.
        Point point = eye.plus(ray.times(depth)).plus(normal.times(2.5 * shadows.texel()));
        double facing = normal.dot(ShadowMap.SUN);
        double sun = facing > 0 ? facing * shadows.sunlight(point.x(), point.y(), point.z()) : 0;
        double lamp = Math.max(0, normal.dot(toEye));
        double ambient = 0.21 + 0.11 * normal.z() + 0.2 * lamp;
        Color color = mesh.owner(triangle).color();
        out.set(color, ambient + 0.72 * sun, ambient + 0.69 * sun, 1.1 * ambient + 0.62 * sun);
        double specular = Math.max(0, normal.dot(toEye.plus(ShadowMap.SUN).unit()));
        for (int squarings = 0; squarings < 6; squarings++) specular *= specular;
        double rim = (1 - lamp) * (1 - lamp);
        out.mix(HORIZON, 0.3 * specular * sun + 0.1 * rim * rim);
    }

    private Point ray(double x, double y) {
        return cornerRay.plus(rayPerX.times(x)).plus(rayPerY.times(y));
    }

    /** The mean, over {@code span} metres around a position, of a square wave that alternates between 1 and -1. */
    private static double stripes(double position, double span) {
        double phase = position * (0.5 / SQUARE);
        double width = span * (0.5 / SQUARE) + 1e-9;
        if (!(width < 1)) return 0;
        return (zigzag(phase + width / 2) - zigzag(phase - width / 2)) / width;
    }

    /** The integral of that square wave, with a period of 1. */
    private static double zigzag(double phase) {
        return Math.abs(phase - Math.rint(phase));
    }
}
