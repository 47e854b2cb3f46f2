package dev.canter.policy.kernel.image;

import dev.canter.policy.kernel.Matrix;
import java.util.Arrays;

/**
 * The geometry of a square window that slides over padded images, as in a convolution or a pool. Each pixel of the
 * output is one <em>position</em> of the window. Positions are numbered through a whole batch, like the output's rows.
 */
public final class SlidingWindow {
    final int height;
    final int width;
    final int size;
    private final int[] tops;
    private final int[] lefts;

    public SlidingWindow(int height, int width, int size, int stride, int padding) {
        this.height = height;
        this.width = width;
        this.size = size;
        int across = positionsAlong(width, size, stride, padding);
        tops = new int[positionsAlong(height, size, stride, padding) * across];
        lefts = new int[tops.length];
        Arrays.setAll(tops, i -> i / across * stride - padding);
        Arrays.setAll(lefts, i -> i % across * stride - padding);
    }

    /** The number of positions along one side of an image, which is that side's length in the output. */
    public static int positionsAlong(int side, int size, int stride, int padding) {
        return Math.floorDiv(side + 2 * padding - size, stride) + 1;
    }

    int positionsPerImage() {
        return tops.length;
    }

    int positionsIn(Matrix images) {
        return images.rows() / (height * width) * tops.length;
    }

    /** The first line that the window covers at a position; negative if that line is padding. */
    int top(int position) {
        return tops[position % tops.length];
    }

    int left(int position) {
        return lefts[position % tops.length];
    }

    /** The batch's row for the pixel at line {@code y} and column {@code x} of the image that a position lies in. */
    int pixel(int position, int y, int x) {
        return (position / tops.length * height + y) * width + x;
    }

    /** Whether a window with this corner covers no padding. */
    boolean isInside(int top, int left) {
        return top >= 0 && left >= 0 && top + size <= height && left + size <= width;
    }
}
