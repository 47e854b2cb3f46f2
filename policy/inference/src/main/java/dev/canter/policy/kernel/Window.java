package dev.canter.policy.kernel;

import java.util.Arrays;

/**
 * A square that slides over images whose borders are padded. It stops once for each position of the output, and stops
 * are numbered through a whole batch, like the rows of the output.
 *
 * @hidden
 */
public final class Window {
    final int height;
    final int width;
    final int size;
    private final int[] tops;
    private final int[] lefts;

    public Window(int height, int width, int size, int stride, int padding) {
        this.height = height;
        this.width = width;
        this.size = size;
        int across = stops(width, size, stride, padding);
        tops = new int[stops(height, size, stride, padding) * across];
        lefts = new int[tops.length];
        Arrays.setAll(tops, position -> position / across * stride - padding);
        Arrays.setAll(lefts, position -> position % across * stride - padding);
    }

    /** How often a window stops along one side of an image. */
    public static int stops(int side, int size, int stride, int padding) {
        return Math.floorDiv(side + 2 * padding - size, stride) + 1;
    }

    /** The stops in one image. */
    int positions() {
        return tops.length;
    }

    /** The window's first line in its image; negative in the padding. */
    int top(int stop) {
        return tops[stop % tops.length];
    }

    int left(int stop) {
        return lefts[stop % tops.length];
    }

    /** The row of a batch that holds a pixel of the image in which this stop lies. */
    int pixel(int stop, int y, int x) {
        return (stop / tops.length * height + y) * width + x;
    }

    boolean isInside(int top, int left) {
        return top >= 0 && left >= 0 && top + size <= height && left + size <= width;
    }
}
