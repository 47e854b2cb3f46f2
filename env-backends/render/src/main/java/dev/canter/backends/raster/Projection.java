package dev.canter.backends.raster;

import dev.canter.env.scene.Point;

/** Triangles as a lens sees them: cut at its near plane, and sorted into the tiles that they may touch. */
public final class Projection {
    private final ScreenTriangles triangles = new ScreenTriangles();
    private double[] viewed = new double[0];

    /** What is left of a triangle after the cut: x, y and nearness of up to four corners. */
    private final double[] polygon = new double[12];

    private Lens lens = Lens.parallel(Point.ORIGIN, new Point(0, 1, 0), new Point(1, 0, 0), 1, 1, 1);

    /** Forgets the last picture, and takes the first {@code vertices} of {@code positions} as x, y and z. */
    public void begin(Lens next, float[] positions, int vertices) {
        lens = next;
        triangles.clear(lens.width(), lens.height());
        if (viewed.length < 3 * vertices) viewed = new double[4 * vertices];
        Point eye = lens.eye();
        Point right = lens.right();
        Point down = lens.down();
        Point forward = lens.forward();
        for (int i = 0; i < 3 * vertices; i += 3) {
            double x = positions[i] - eye.x();
            double y = positions[i + 1] - eye.y();
            double z = positions[i + 2] - eye.z();
            viewed[i] = x * right.x() + y * right.y() + z * right.z();
            viewed[i + 1] = x * down.x() + y * down.y() + z * down.z();
            viewed[i + 2] = x * forward.x() + y * forward.y() + z * forward.z();
        }
    }

    /**
     * Adds triangles {@code from} to {@code to - 1} of {@code corners}, which has three vertex numbers for each. Calls
     * come in rising order. Unless it is two-sided, a triangle shows only where it winds counter-clockwise.
     */
    public void add(int[] corners, int from, int to, boolean twoSided) {
        for (int triangle = from; triangle < to; triangle++) {
            int count = cut(corners, triangle);
            for (int last = 2; last < count; last++) triangles.add(polygon, 3 * last - 3, 3 * last, triangle, twoSided);
        }
    }

    public int tiles() {
        return triangles.tiles();
    }

    /** Whether any of triangles {@code from} to {@code to - 1} may touch a tile. */
    public boolean touches(int tile, int from, int to) {
        return triangles.search(tile, from) < triangles.search(tile, to);
    }

    Lens lens() {
        return lens;
    }

    ScreenTriangles triangles() {
        return triangles;
    }

    private int cut(int[] corners, int triangle) {
        int count = 0;
        for (int corner = 0; corner < 3; corner++) {
            int a = 3 * corners[3 * triangle + corner];
            int b = 3 * corners[3 * triangle + (corner == 2 ? 0 : corner + 1)];
            boolean kept = viewed[a + 2] >= lens.near();
            if (kept) put(count++, viewed[a], viewed[a + 1], viewed[a + 2]);
            if (kept == viewed[b + 2] >= lens.near()) continue;
            // Always from the kept end, so that the neighbour across this edge gets the very same point.
            int in = kept ? a : b;
            int out = kept ? b : a;
            double share = (lens.near() - viewed[in + 2]) / (viewed[out + 2] - viewed[in + 2]);
            put(
                    count++,
                    viewed[in] + share * (viewed[out] - viewed[in]),
                    viewed[in + 1] + share * (viewed[out + 1] - viewed[in + 1]),
                    lens.near());
        }
        return count;
    }

    private void put(int corner, double rightward, double downward, double depth) {
        polygon[3 * corner] = lens.x(rightward, depth);
        polygon[3 * corner + 1] = lens.y(downward, depth);
        polygon[3 * corner + 2] = lens.nearness(depth);
    }
}
