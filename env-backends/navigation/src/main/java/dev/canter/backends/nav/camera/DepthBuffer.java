package dev.canter.backends.nav.camera;

import java.util.Arrays;

/** Holds, for each pixel, the nearest triangle drawn so far and its inverse depth. */
final class DepthBuffer {
    final int width;
    final int height;
    /** It is 0 where nothing has been drawn. */
    final float[] nearness;

    final int[] triangles;

    DepthBuffer(int width, int height) {
        this.width = width;
        this.height = height;
        nearness = new float[width * height];
        triangles = new int[width * height];
    }

    void clear() {
        Arrays.fill(nearness, 0);
    }

    /** Draws a triangle's columns {@code first} to {@code last} of a row. Its inverse depth is linear in the column. */
    void draw(int row, int first, int last, double atColumnZero, double perColumn, int triangle) {
        double near = atColumnZero + perColumn * first;
        for (int pixel = row * width + first; pixel <= row * width + last; pixel++) {
            if ((float) near > nearness[pixel]) {
                nearness[pixel] = (float) near;
                triangles[pixel] = triangle;
            }
            near += perColumn;
        }
    }

    /** Whether something with the inverse depth {@code near} would be visible at any pixel of a rectangle. */
    boolean wouldShow(double left, double top, double right, double bottom, double near) {
        int first = Math.max(0, (int) Math.ceil(left));
        int last = Math.min(width - 1, (int) Math.floor(right));
        int lastRow = Math.min(height - 1, (int) Math.floor(bottom));
        for (int row = Math.max(0, (int) Math.ceil(top)); row <= lastRow && first <= last; row++) {
            for (int pixel = row * width + first; pixel <= row * width + last; pixel++) {
                if (nearness[pixel] < near) return true;
            }
        }
        return false;
    }
}
