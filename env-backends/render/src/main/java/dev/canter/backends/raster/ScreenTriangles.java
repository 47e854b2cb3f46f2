package dev.canter.backends.raster;

import java.util.Arrays;

/** Triangles in pixels, ready to be scanned, with a list for each tile in the order of adding. */
final class ScreenTriangles {
    // A triangle's values: its corners from top to bottom, the slopes of its edges, and nearness about its top.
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

    double[] values = new double[0];

    /** The caller's number for each. */
    int[] sources = new int[0];

    int[][] bins = new int[0][];
    private int[] binSizes = new int[0];
    private int count;
    private int width;
    private int height;

    void clear(int newWidth, int newHeight) {
        width = newWidth;
        height = newHeight;
        count = 0;
        if (bins.length < tiles()) {
            bins = new int[2 * tiles()][16];
            binSizes = new int[bins.length];
        }
        Arrays.fill(binSizes, 0);
    }

    int tiles() {
        return Tile.count(width) * Tile.count(height);
    }

    /** The first place in a tile's list whose source is {@code source} or later. */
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

    /** Adds the triangle whose x, y and nearness lie in {@code p} at 0, {@code b} and {@code c}. */
    void add(double[] p, int b, int c, int source, boolean twoSided) {
        double area = (p[b] - p[0]) * (p[c + 1] - p[1]) - (p[c] - p[0]) * (p[b + 1] - p[1]);
        // With y downwards, a front has a negative area.
        if (!Double.isFinite(area) || area == 0 || (area > 0 && !twoSided)) return;
        int upper = p[1] <= p[b + 1] ? 0 : b;
        int top = p[c + 1] < p[upper + 1] ? c : upper;
        int bottom = p[c + 1] >= p[b - upper + 1] ? c : b - upper;
        int middle = b + c - top - bottom;
        double left = Math.min(p[0], Math.min(p[b], p[c]));
        double right = Math.max(p[0], Math.max(p[b], p[c]));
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
            for (int x = tile(left, width); x <= tile(right, width); x++) bin(y * Tile.count(width) + x);
        }
        count++;
    }

    private void bin(int tile) {
        if (binSizes[tile] == bins[tile].length) bins[tile] = Arrays.copyOf(bins[tile], 2 * binSizes[tile]);
        bins[tile][binSizes[tile]++] = count;
    }

    private static int tile(double pixel, int size) {
        return Math.clamp((int) pixel, 0, size - 1) / Tile.SIZE;
    }

    private static double slope(double[] p, int from, int to) {
        return (p[to] - p[from]) / (p[to + 1] - p[from + 1]);
    }
}
