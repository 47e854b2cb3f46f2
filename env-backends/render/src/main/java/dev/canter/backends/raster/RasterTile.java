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
 * The depth buffer of one square of an image, with one sample in each pixel, small enough to stay in cache. Threads can
 * draw one image at once, each with its own tile. Triangles that share an edge leave no gap and do not overlap.
 */
public final class RasterTile {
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

    /** Takes the position of the sample within a pixel; 0.5 is the centre. */
    public RasterTile(double sampleX, double sampleY) {
        this.sampleX = sampleX;
        this.sampleY = sampleY;
    }

    /** How many tiles cover a number of pixels along one axis. */
    static int count(int pixels) {
        return Math.ceilDiv(pixels, SIZE);
    }

    /** Moves to one of an image's tiles, and clears the buffer. */
    public void moveTo(ScreenTriangles triangles, int tile) {
        Projection view = triangles.view;
        number = tile;
        left = tile % count(view.width()) * SIZE;
        top = tile / count(view.width()) * SIZE;
        width = Math.min(SIZE, view.width() - left);
        height = Math.min(SIZE, view.height() - top);
        Arrays.fill(nearness, Float.NEGATIVE_INFINITY);
        clearHits();
    }

    /** Clears the hits but keeps the depths, so that what has been drawn still hides what is behind it. */
    public void clearHits() {
        Arrays.fill(hits, NOTHING);
    }

    /** Draws the mesh's triangles {@code from} to {@code to - 1} wherever they are nearer than what is there. */
    public void draw(ScreenTriangles triangles, int from, int to) {
        int end = triangles.search(number, to);
        for (int i = triangles.search(number, from); i < end; i++) {
            int triangle = triangles.bins[number][i];
            scan(triangles.values, ScreenTriangles.STRIDE * triangle, triangles.sources[triangle]);
        }
    }

    /** The nearest triangle at each sample, at index {@code y * SIZE + x}. The caller must not change the array. */
    public int[] hits() {
        return hits;
    }

    /** The {@link Projection#nearness} at each sample, indexed like {@link #hits()}. */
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

    /** The x in the image of the samples in a column of the tile. */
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
