package dev.canter.backends.render;

import dev.canter.backends.raster.Lens;
import dev.canter.backends.raster.Projection;
import dev.canter.backends.raster.Tile;
import dev.canter.env.scene.Point;

/** The solids as the sun sees them. It covers no more than they do, so a lone robot costs little. */
final class ShadowMap {
    /** The way to the sun. */
    static final Point SUN = new Point(-0.42, -0.36, 0.83).unit();

    private static final Point RIGHT = new Point(-SUN.y(), SUN.x(), 0).unit();
    private static final Point DOWN = RIGHT.cross(SUN);

    /** At the target, a texel is about two pixels of a picture 720 high. */
    private static final double TEXELS_PER_DISTANCE = 420;

    /** Texels from the target beyond which nothing casts a shadow. */
    private static final int REACH = 1024;

    private static final int MARGIN = 3;

    private final Projection projection = new Projection();
    private float[] nearness = new float[0];
    private double scale;
    private int casters;
    private int left;
    private int top;
    private int width;
    private int height;

    /** Comes before the tiles are drawn. */
    void aim(Geometry geometry, double cameraDistance) {
        scale = TEXELS_PER_DISTANCE / cameraDistance;
        casters = geometry.firstTriangle(geometry.firstPart(Part.Role.FLOOR));
        int right = -REACH;
        int bottom = -REACH;
        left = REACH;
        top = REACH;
        for (int i = 0; i < 3 * casters; i++) {
            Point corner = Model.get(geometry.positions, geometry.corners[i]);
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
        projection.begin(
                Lens.parallel(center, SUN.times(-1), RIGHT, width, height, scale),
                geometry.positions,
                geometry.vertices());
        projection.add(geometry.corners, 0, casters, false);
    }

    int tiles() {
        return projection.tiles();
    }

    void draw(int number, Tile tile) {
        tile.moveTo(projection, number);
        tile.draw(projection, 0, casters);
        for (int row = 0; row < tile.height(); row++) {
            System.arraycopy(
                    tile.nearness(), row * Tile.SIZE, nearness, (tile.top() + row) * width + tile.left(), tile.width());
        }
    }

    /** In metres. */
    double texel() {
        return 1 / scale;
    }

    /** How much of the sun a point sees, from 0 to 1: the mean over a square of two texels. */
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
        return 1
                - ((1 - downward) * hidden(at - width, own, rightward)
                                + hidden(at, own, rightward)
                                + downward * hidden(at + width, own, rightward))
                        / 4;
    }

    private double hidden(int at, float own, double rightward) {
        return (nearness[at - 1] > own ? 1 - rightward : 0)
                + (nearness[at] > own ? 1 : 0)
                + (nearness[at + 1] > own ? rightward : 0);
    }
}
