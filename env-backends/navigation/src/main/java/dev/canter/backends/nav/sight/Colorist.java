package dev.canter.backends.nav.sight;

import dev.canter.backends.nav.mesh.Material;
import dev.canter.backends.nav.mesh.Mesh;
import dev.canter.backends.nav.mesh.Texture;

/** Colours each pixel once, after it is known which triangle it shows. */
final class Colorist {
    /** The share of its colour that a face shows, by the axis that it faces along. Unequal, so that edges show. */
    private static final double ALONG_X = 0.74;

    private static final double ALONG_Y = 1;
    private static final double ALONG_Z = 0.87;

    private final Facet facet = new Facet();

    void paint(Viewpoint view, DepthBuffer film, Mesh mesh, byte[] out) {
        int loaded = -1;
        int base = 0;
        boolean even = true;
        for (int row = 0, pixel = 0; row < film.height; row++) {
            for (int column = 0; column < film.width; column++, pixel++) {
                int color = 0;
                if (film.nearness[pixel] > 0) {
                    if (film.triangles[pixel] != loaded) {
                        loaded = film.triangles[pixel];
                        Material material = mesh.material(loaded);
                        base = material.lit() ? shade(mesh, loaded, material.color()) : material.color();
                        even = material.lit() && material.texture() == null;
                        if (!even) facet.load(view, mesh, loaded);
                    }
                    color = even ? base : multiply(base, detail(mesh, loaded, column, row));
                }
                out[3 * pixel] = (byte) (color >> 16);
                out[3 * pixel + 1] = (byte) (color >> 8);
                out[3 * pixel + 2] = (byte) color;
            }
        }
    }

    /** The colours of the vertices and the texture, at a pixel. */
    private int detail(Mesh mesh, int triangle, int column, int row) {
        double total = facet.weight(0, column, row) + facet.weight(1, column, row) + facet.weight(2, column, row);
        double red = 0;
        double green = 0;
        double blue = 0;
        double u = 0;
        double v = 0;
        for (int corner = 0; corner < 3; corner++) {
            double share = facet.weight(corner, column, row) / total;
            int vertex = mesh.corners()[3 * triangle + corner];
            red += share * (mesh.tints()[vertex] >> 16);
            green += share * (mesh.tints()[vertex] >> 8 & 0xff);
            blue += share * (mesh.tints()[vertex] & 0xff);
            u += share * mesh.texels()[2 * vertex];
            v += share * mesh.texels()[2 * vertex + 1];
        }
        Material material = mesh.material(triangle);
        Texture texture = material.texture();
        int tint = pack(red, green, blue);
        return texture == null ? tint : multiply(tint, texture.sample(u, v, material.across(), material.down()));
    }

    private static int shade(Mesh mesh, int triangle, int color) {
        double sum = 0;
        double light = 0;
        for (int axis = 0; axis < 3; axis++) {
            int one = (axis + 1) % 3;
            int other = (axis + 2) % 3;
            double normal = side(mesh, triangle, 1, one) * side(mesh, triangle, 2, other)
                    - side(mesh, triangle, 1, other) * side(mesh, triangle, 2, one);
            sum += normal * normal;
            light += normal * normal * (axis == 0 ? ALONG_X : axis == 1 ? ALONG_Y : ALONG_Z);
        }
        light /= sum;
        return pack(light * (color >> 16), light * (color >> 8 & 0xff), light * (color & 0xff));
    }

    private static double side(Mesh mesh, int triangle, int corner, int axis) {
        return mesh.at(triangle, corner, axis) - mesh.at(triangle, 0, axis);
    }

    private static int multiply(int one, int other) {
        int red = (one >> 16) * (other >> 16) / 255;
        int green = ((one >> 8) & 0xff) * ((other >> 8) & 0xff) / 255;
        int blue = (one & 0xff) * (other & 0xff) / 255;
        return (red << 16) | (green << 8) | blue;
    }

    private static int pack(double red, double green, double blue) {
        return level(red) << 16 | level(green) << 8 | level(blue);
    }

    private static int level(double part) {
        return Math.clamp((int) (part + 0.5), 0, 255);
    }
}
