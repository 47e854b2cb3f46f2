package dev.canter.backends.nav.camera;

import dev.canter.backends.nav.mesh.Material;
import dev.canter.backends.nav.mesh.Mesh;
import dev.canter.backends.nav.mesh.Texture;

/** Computes the colour of each pixel, once the depth buffer says which triangle is visible there. */
final class PixelShader {
    /** The brightness of a lit face whose normal is along each axis. They differ so that edges are visible. */
    private static final double BRIGHTNESS_X = 0.74;

    private static final double BRIGHTNESS_Y = 1;
    private static final double BRIGHTNESS_Z = 0.87;

    private final ProjectedTriangle projected = new ProjectedTriangle();

    void paint(ViewTransform view, DepthBuffer depthBuffer, Mesh mesh, byte[] out) {
        int loaded = -1;
        int base = 0;
        boolean uniform = true;
        for (int row = 0, pixel = 0; row < depthBuffer.height; row++) {
            for (int column = 0; column < depthBuffer.width; column++, pixel++) {
                int color = 0;
                if (depthBuffer.nearness[pixel] > 0) {
                    if (depthBuffer.triangles[pixel] != loaded) {
                        loaded = depthBuffer.triangles[pixel];
                        Material material = mesh.material(loaded);
                        base = material.lit() ? shade(mesh, loaded, material.color()) : material.color();
                        uniform = material.lit() && material.texture() == null;
                        if (!uniform) projected.load(view, mesh, loaded);
                    }
                    color = uniform ? base : multiply(base, surfaceColor(mesh, loaded, column, row));
                }
                out[3 * pixel] = (byte) (color >> 16);
                out[3 * pixel + 1] = (byte) (color >> 8);
                out[3 * pixel + 2] = (byte) color;
            }
        }
    }

    /** The interpolated vertex colour at a pixel, multiplied by the texture. */
    private int surfaceColor(Mesh mesh, int triangle, int column, int row) {
        double total =
                projected.weight(0, column, row) + projected.weight(1, column, row) + projected.weight(2, column, row);
        double red = 0;
        double green = 0;
        double blue = 0;
        double u = 0;
        double v = 0;
        for (int corner = 0; corner < 3; corner++) {
            double weight = projected.weight(corner, column, row) / total;
            int vertex = mesh.corners()[3 * triangle + corner];
            red += weight * (mesh.vertexColors()[vertex] >> 16);
            green += weight * (mesh.vertexColors()[vertex] >> 8 & 0xff);
            blue += weight * (mesh.vertexColors()[vertex] & 0xff);
            u += weight * mesh.texCoords()[2 * vertex];
            v += weight * mesh.texCoords()[2 * vertex + 1];
        }
        Material material = mesh.material(triangle);
        Texture texture = material.texture();
        int tint = pack(red, green, blue);
        return texture == null ? tint : multiply(tint, texture.sample(u, v, material.wrapU(), material.wrapV()));
    }

    /** Darkens a colour according to the direction of the triangle's normal. */
    private static int shade(Mesh mesh, int triangle, int color) {
        double sum = 0;
        double light = 0;
        for (int axis = 0; axis < 3; axis++) {
            int one = (axis + 1) % 3;
            int other = (axis + 2) % 3;
            double normal = mesh.edge(triangle, 1, one) * mesh.edge(triangle, 2, other)
                    - mesh.edge(triangle, 1, other) * mesh.edge(triangle, 2, one);
            sum += normal * normal;
            light += normal * normal * (axis == 0 ? BRIGHTNESS_X : axis == 1 ? BRIGHTNESS_Y : BRIGHTNESS_Z);
        }
        light /= sum;
        return pack(light * (color >> 16), light * (color >> 8 & 0xff), light * (color & 0xff));
    }

    private static int multiply(int one, int other) {
        int red = (one >> 16) * (other >> 16) / 255;
        int green = ((one >> 8) & 0xff) * ((other >> 8) & 0xff) / 255;
        int blue = (one & 0xff) * (other & 0xff) / 255;
        return (red << 16) | (green << 8) | blue;
    }

    private static int pack(double red, double green, double blue) {
        return toByte(red) << 16 | toByte(green) << 8 | toByte(blue);
    }

    private static int toByte(double component) {
        return Math.clamp((int) (component + 0.5), 0, 255);
    }
}
