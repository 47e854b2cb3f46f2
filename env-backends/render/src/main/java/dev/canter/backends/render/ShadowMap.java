package dev.canter.backends.render;

import dev.canter.backends.raster.Projection;
import dev.canter.backends.raster.RasterTile;
import dev.canter.backends.raster.ScreenTriangles;
import dev.canter.env.scene.Point;

/** The depth of the solids as seen from the sun. It covers only the area that they cover, so one robot costs little. */
final class ShadowMap {
    /** The direction to the sun. */
    static final Point SUN = new Point(-0.42, -0.36, 0.83).unit();

    private static final Point RIGHT = new Point(-SUN.y(), SUN.x(), 0).unit();
    private static final Point DOWN = RIGHT.cross(SUN);

    /** Texels per camera distance. At the camera's target, a texel is about two pixels of an image 720 high. */
    private static final double TEXELS_PER_DISTANCE = 420;

    /** Texels from the target beyond which nothing casts a shadow. */
    private static final int REACH = 1024;

    private static final int MARGIN = 3;

    private final ScreenTriangles triangles = new ScreenTriangles();
    private float[] nearness = new float[0];
    private double scale;
    /** The number of triangles that cast shadows. They come first in the mesh. */
    private int casters;

    private int left;
    private int top;
    private int width;
    private int height;

    /** Fits the map around the solids and projects them. Call {@link #draw} for each tile afterwards. */
    void prepare(SceneMesh mesh, double cameraDistance) {
        scale = TEXELS_PER_DISTANCE / cameraDistance;
        casters = mesh.firstTriangle(mesh.firstInstance(ModelInstance.Role.FLOOR));
        int right = -REACH;
        int bottom = -REACH;
        left = REACH;
        top = REACH;
        for (int i = 0; i < 3 * casters; i++) {
            Point corner = TriangleModel.get(mesh.positions, mesh.corners[i]);
            int x = Math.clamp((int) (scale * corner.dot(RIGHT)), -REACH, REACH);
            int y = Math.clamp((int) (scale * corner.dot(DOWN)), -REACH, REACH);
            left = Math.min(left, x - MARGIN);
            right = Math.max(right, x + MARGIN);
            top = Math.min(top, y - MARGIN);
            bottom = Math.max(bottom, y + MARGIN);
        }
        width = Math.max(1, right - left);
        height = Math.max(1, bottom - top);
        if (nearness.length < width * height) nearness = new float[width * height * 5 / 4];
        Point center = RIGHT.times((left + width / 2.0) / scale).plus(DOWN.times((top + height / 2.0) / scale));
        Projection view = Projection.parallel(center, SUN.times(-1), RIGHT, width, height, scale);
        triangles.project(view, mesh.positions, mesh.vertices(), mesh.corners, casters);
    }

    int tiles() {
        return triangles.tiles();
    }

    void draw(int number, RasterTile tile) {
        tile.moveTo(triangles, number);
        tile.draw(triangles, 0, casters);
        for (int row = 0; row < tile.height(); row++) {
            System.arraycopy(
                    tile.nearness(),
                    row * RasterTile.SIZE,
                    nearness,
                    (tile.top() + row) * width + tile.left(),
                    tile.width());
        }
    }

    /** The side of a texel in metres. */
    double texel() {
        return 1 / scale;
    }

    /** How much sunlight reaches a point, from 0 to 1, averaged over a square of two by two texels. */
    double sunlight(double x, double y, double z) {
        double across = scale * (x * RIGHT.x() + y * RIGHT.y()) - left;
        double down = scale * (x * DOWN.x() + y * DOWN.y() + z * DOWN.z()) - top;
        if (!(across >= 1 && down >= 1 && across < width - 1 && down < height - 1)) return 1;
        float own = (float) (x * SUN.x() + y * SUN.y() + z * SUN.z());
        int column = (int) across;
        int row = (int) down;
        int at = row * width + column;
        double rightward = across - column;
        double downward = down - row;
        double above = (1 - downward) * shadowed(at - width, own, rightward);
        double below = downward * shadowed(at + width, own, rightward);
        return 1 - (above + shadowed(at, own, rightward) + below) / 4;
    }

    /** How much of a row of three texels, weighted to a width of two, is nearer to the sun than {@code own}. */
    private double shadowed(int at, float own, double rightward) {
        return (nearness[at - 1] > own ? 1 - rightward : 0)
                + (nearness[at] > own ? 1 : 0)
                + (nearness[at + 1] > own ? rightward : 0);
    }
}
