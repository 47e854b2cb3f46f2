package dev.canter.backends.raster;

import static dev.canter.backends.raster.ScreenTriangles.BOTTOM_Y;
import static dev.canter.backends.raster.ScreenTriangles.LONG_SLOPE;
import static dev.canter.backends.raster.ScreenTriangles.LOWER_SLOPE;
import static dev.canter.backends.raster.ScreenTriangles.MIDDLE_X;
import static dev.canter.backends.raster.ScreenTriangles.MIDDLE_Y;
import static dev.canter.backends.raster.ScreenTriangles.NEARNESS;
import static dev.canter.backends.raster.ScreenTriangles.NEARNESS_PER_X;
import static dev.canter.backends.raster.ScreenTriangles.NEARNESS_PER_Y;
import static dev.canter.backends.raster.ScreenTriangles.TOP_X;
import static dev.canter.backends.raster.ScreenTriangles.TOP_Y;
import static dev.canter.backends.raster.ScreenTriangles.UPPER_SLOPE;

import java.util.Arrays;

/**
 * A square of the picture with one sample in each pixel, small enough to stay in cache. Threads may draw one projection
 * at once, each into tiles of its own. Triangles that share an edge leave no gap and do not overlap.
 */
public final class Tile {
    public static final int SIZE = 64;

    /** The hit of a sample that no triangle covers. */
    public static final int NOTHING = -1;

    private final float[] nearness = new float[SIZE * SIZE];
    private final int[] hits = new int[SIZE * SIZE];
    private final double sampleX;
    private final double sampleY;
    private int number;
    private int left;
    private int top;
    private int width;
    private int height;

    /** Takes where in a pixel the sample lies; 0.5 is the middle. */
    public Tile(double sampleX, double sampleY) {
        this.sampleX = sampleX;
        this.sampleY = sampleY;
    }

    static int count(int pixels) {
        return Math.ceilDiv(pixels, SIZE);
    }

    /** Becomes one of a projection's tiles, and empty. */
    public void moveTo(Projection projection, int tile) {
        Lens lens = projection.lens();
        number = tile;
        left = tile % count(lens.width()) * SIZE;
        top = tile / count(lens.width()) * SIZE;
        width = Math.min(SIZE, lens.width() - left);
        height = Math.min(SIZE, lens.height() - top);
        Arrays.fill(nearness, Float.NEGATIVE_INFINITY);
        forgetHits();
    }

    /** What has been drawn goes on hiding what is behind it. */
    public void forgetHits() {
        Arrays.fill(hits, NOTHING);
    }

    /** Draws those of triangles {@code from} to {@code to - 1} that are nearer than what is there. */
    public void draw(Projection projection, int from, int to) {
        ScreenTriangles triangles = projection.triangles();
        int end = triangles.search(number, to);
        for (int i = triangles.search(number, from); i < end; i++) {
            int triangle = triangles.bins[number][i];
            scan(triangles.values, ScreenTriangles.STRIDE * triangle, triangles.sources[triangle]);
        }
    }

    /** The triangle at each sample, at {@code y * SIZE + x} within the tile. For reading only. */
    public int[] hits() {
        return hits;
    }

    /** Likewise its {@link Lens#nearness}. */
    public float[] nearness() {
        return nearness;
    }

    public int left() {
        return left;
    }

    public int top() {
        return top;
    }

    public int width() {
        return width;
    }

    public int height() {
        return height;
    }

    /** Where in the picture the samples of a column lie. */
    public double x(int column) {
        return left + column + sampleX;
    }

    public double y(int row) {
        return top + row + sampleY;
    }

    private void scan(double[] t, int at, int source) {
        double topX = t[at + TOP_X];
        double topY = t[at + TOP_Y];
        double middleY = t[at + MIDDLE_Y];
        double perX = t[at + NEARNESS_PER_X];
        int endRow = first(t[at + BOTTOM_Y] - y(0), height);
        for (int row = first(topY - y(0), height); row < endRow; row++) {
            double y = y(row);
            double one = topX + (y - topY) * t[at + LONG_SLOPE];
            double other = y < middleY
                    ? topX + (y - topY) * t[at + UPPER_SLOPE]
                    : t[at + MIDDLE_X] + (y - middleY) * t[at + LOWER_SLOPE];
            int from = first(Math.min(one, other) - x(0), width);
            int to = first(Math.max(one, other) - x(0), width);
            double value = t[at + NEARNESS] + (y - topY) * t[at + NEARNESS_PER_Y] + (x(from) - topX) * perX;
            for (int i = row * SIZE + from; i < row * SIZE + to; i++, value += perX) {
                if ((float) value > nearness[i]) {
                    nearness[i] = (float) value;
                    hits[i] = source;
                }
            }
        }
    }

    /** The first sample at or after an offset from sample 0. */
    private static int first(double offset, int size) {
        return Math.clamp((int) Math.ceil(offset), 0, size);
    }
}
