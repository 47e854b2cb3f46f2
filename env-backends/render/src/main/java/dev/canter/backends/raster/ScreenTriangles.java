package dev.canter.backends.raster;

import dev.canter.env.scene.Point;
import java.util.Arrays;

/**
 * A mesh made ready for {@link RasterTile}: its triangles are clipped at the near plane, projected to pixels, and
 * listed for each tile that they may touch. Back faces are dropped. The arrays are reused from one image to the next.
 */
public final class ScreenTriangles {
    // The values of one triangle: its corners from top to bottom, the slopes of its edges in x per y, and its nearness
    // at the top corner with the change per pixel.
    static final int TOP_X = 0;
    static final int TOP_Y = 1;
    static final int MIDDLE_X = 2;
    static final int MIDDLE_Y = 3;
    static final int BOTTOM_Y = 4;
    static final int LONG_SLOPE = 5;
    static final int UPPER_SLOPE = 6;
    static final int LOWER_SLOPE = 7;
    static final int NEARNESS = 8;
    static final int NEARNESS_PER_X = 9;
    static final int NEARNESS_PER_Y = 10;
    static final int STRIDE = 11;

    Projection view = Projection.parallel(Point.ORIGIN, new Point(0, 1, 0), new Point(1, 0, 0), 1, 1, 1);
    double[] values = new double[0];
    /** For each screen triangle, the mesh triangle that it came from. Clipping can make two out of one. */
    int[] sources = new int[0];
    /** For each tile, its screen triangles in rising order. */
    int[][] bins = new int[0][];

    private int[] binSizes = new int[0];
    private int count;
    /** For each vertex: how far it is to the right of, below and in front of the eye. */
    private double[] viewed = new double[0];
    /** The current triangle after clipping: x, y and nearness of up to four corners. */
    private final double[] polygon = new double[12];

    /** Replaces the contents with the first vertices and triangles of a mesh. Front faces wind anticlockwise. */
    public void project(Projection view, float[] positions, int vertices, int[] corners, int triangles) {
        this.view = view;
        count = 0;
        if (bins.length < tiles()) {
            bins = new int[2 * tiles()][16];
            binSizes = new int[bins.length];
        }
        Arrays.fill(binSizes, 0);
        transform(positions, vertices);
        for (int triangle = 0; triangle < triangles; triangle++) {
            int size = clip(corners, triangle);
            for (int last = 2; last < size; last++) add(polygon, 3 * last - 3, 3 * last, triangle);
        }
    }

    public int tiles() {
        return RasterTile.count(view.width()) * RasterTile.count(view.height());
    }

    /** Whether any of the mesh's triangles {@code from} to {@code to - 1} may touch a tile. */
    public boolean touches(int tile, int from, int to) {
        return search(tile, from) < search(tile, to);
    }

    /** The first index of a tile's list whose mesh triangle is {@code source} or a later one. */
    int search(int tile, int source) {
        int low = 0;
        int high = binSizes[tile];
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (sources[bins[tile][middle]] < source) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    private void transform(float[] positions, int vertices) {
        if (viewed.length < 3 * vertices) viewed = new double[4 * vertices];
        Point down = view.down();
        for (int i = 0; i < 3 * vertices; i += 3) {
            Point offset = new Point(positions[i], positions[i + 1], positions[i + 2]).minus(view.eye());
            viewed[i] = offset.dot(view.right());
            viewed[i + 1] = offset.dot(down);
            viewed[i + 2] = offset.dot(view.forward());
        }
    }

    /** Clips a triangle at the near plane into {@link #polygon}, and returns its number of corners. */
    private int clip(int[] corners, int triangle) {
        int size = 0;
        for (int corner = 0; corner < 3; corner++) {
            int a = 3 * corners[3 * triangle + corner];
            int b = 3 * corners[3 * triangle + (corner == 2 ? 0 : corner + 1)];
            boolean kept = viewed[a + 2] >= view.near();
            if (kept) setCorner(size++, viewed[a], viewed[a + 1], viewed[a + 2]);
            if (kept == viewed[b + 2] >= view.near()) continue;
            // Interpolate from the kept end, so that the other triangle of this edge computes exactly the same point.
            int in = kept ? a : b;
            int out = kept ? b : a;
            double fraction = (view.near() - viewed[in + 2]) / (viewed[out + 2] - viewed[in + 2]);
            double rightward = viewed[in] + fraction * (viewed[out] - viewed[in]);
            double downward = viewed[in + 1] + fraction * (viewed[out + 1] - viewed[in + 1]);
            setCorner(size++, rightward, downward, view.near());
        }
        return size;
    }

    private void setCorner(int corner, double rightward, double downward, double depth) {
        polygon[3 * corner] = view.x(rightward, depth);
        polygon[3 * corner + 1] = view.y(downward, depth);
        polygon[3 * corner + 2] = view.nearness(depth);
    }

    /** Adds the triangle whose corners' x, y and nearness begin in {@code p} at 0, {@code b} and {@code c}. */
    private void add(double[] p, int b, int c, int source) {
        double area = (p[b] - p[0]) * (p[c + 1] - p[1]) - (p[c] - p[0]) * (p[b + 1] - p[1]);
        // As y points down, a front face has a negative area.
        if (!Double.isFinite(area) || area >= 0) return;
        int upper = p[1] <= p[b + 1] ? 0 : b;
        int top = p[c + 1] < p[upper + 1] ? c : upper;
        int bottom = p[c + 1] >= p[b - upper + 1] ? c : b - upper;
        int middle = b + c - top - bottom;
        double left = Math.min(p[0], Math.min(p[b], p[c]));
        double right = Math.max(p[0], Math.max(p[b], p[c]));
        int width = view.width();
        int height = view.height();
        if (right < 0 || left >= width || p[bottom + 1] < 0 || p[top + 1] >= height) return;

        if (count == sources.length) {
            sources = Arrays.copyOf(sources, 2 * count + 64);
            values = Arrays.copyOf(values, STRIDE * sources.length);
        }
        int at = STRIDE * count;
        values[at + TOP_X] = p[top];
        values[at + TOP_Y] = p[top + 1];
        values[at + MIDDLE_X] = p[middle];
        values[at + MIDDLE_Y] = p[middle + 1];
        values[at + BOTTOM_Y] = p[bottom + 1];
        values[at + LONG_SLOPE] = slope(p, top, bottom);
        values[at + UPPER_SLOPE] = slope(p, top, middle);
        values[at + LOWER_SLOPE] = slope(p, middle, bottom);
        values[at + NEARNESS] = p[top + 2];
        values[at + NEARNESS_PER_X] =
                ((p[b + 2] - p[2]) * (p[c + 1] - p[1]) - (p[c + 2] - p[2]) * (p[b + 1] - p[1])) / area;
        values[at + NEARNESS_PER_Y] = ((p[c + 2] - p[2]) * (p[b] - p[0]) - (p[b + 2] - p[2]) * (p[c] - p[0])) / area;
        sources[count] = source;
        for (int y = tile(p[top + 1], height); y <= tile(p[bottom + 1], height); y++) {
            for (int x = tile(left, width); x <= tile(right, width); x++) addToBin(y * RasterTile.count(width) + x);
        }
        count++;
    }

    private void addToBin(int tile) {
        if (binSizes[tile] == bins[tile].length) bins[tile] = Arrays.copyOf(bins[tile], 2 * binSizes[tile]);
        bins[tile][binSizes[tile]++] = count;
    }

    private static int tile(double pixel, int size) {
        return Math.clamp((int) pixel, 0, size - 1) / RasterTile.SIZE;
    }

    private static double slope(double[] p, int from, int to) {
        return (p[to] - p[from]) / (p[to + 1] - p[from + 1]);
    }
}
