package dev.canter.backends.nav.floor;

import java.util.Arrays;

/**
 * The solid stretches of each column, from the bottom up, as linked lists. Two with too little room between them for
 * the body are one.
 */
final class Spans {
    /** Ends a list. */
    static final int NONE = 0;

    /** The outline of a span that has no upright face. */
    static final int NO_WALL = 0x0000ffff;

    static final float NO_TREAD = Float.NEGATIVE_INFINITY;

    private final float headroom;
    private final int[] lowest;
    private int[] above = new int[1024];
    private int[] outlines = new int[1024];
    private float[] heights = new float[3 * 1024];
    private int used = 1;
    private int free = NONE;

    Spans(int columns, double headroom) {
        this.headroom = (float) headroom;
        lowest = new int[columns];
    }

    int lowest(int column) {
        return lowest[column];
    }

    int above(int span) {
        return above[span];
    }

    float bottom(int span) {
        return heights[3 * span];
    }

    float top(int span) {
        return heights[3 * span + 1];
    }

    /** The top of the highest part that is level enough to walk on. */
    float tread(int span) {
        return heights[3 * span + 2];
    }

    float ceiling(int span) {
        return above[span] == NONE ? Float.POSITIVE_INFINITY : bottom(above[span]);
    }

    /** Where in its column a span's upright faces are: the least x and z, then the greatest, a byte each. */
    int outline(int span) {
        return outlines[span];
    }

    /** From fractions of a cell. */
    static int outline(double minX, double minZ, double maxX, double maxZ) {
        return part(minX) | part(minZ) << 8 | part(maxX) << 16 | part(maxZ) << 24;
    }

    /** One of an outline's four values, as a fraction of a cell. */
    static double side(int outline, int which) {
        return ((outline >>> (8 * which)) & 0xff) / 255.0;
    }

    static int join(int one, int other) {
        return Math.min(one & 0xff, other & 0xff)
                | Math.min(one & 0xff00, other & 0xff00)
                | Math.max(one & 0xff0000, other & 0xff0000)
                | Math.max(one >>> 24, other >>> 24) << 24;
    }

    void add(int column, float bottom, float top, float tread, int outline) {
        int below = NONE;
        int span = lowest[column];
        while (span != NONE && bottom - top(span) >= headroom) {
            below = span;
            span = above[span];
        }
        if (span == NONE || bottom(span) - top >= headroom) {
            int added = allocate();
            above[added] = span;
            outlines[added] = outline;
            heights[3 * added] = bottom;
            heights[3 * added + 1] = top;
            heights[3 * added + 2] = tread;
            if (below == NONE) {
                lowest[column] = added;
            } else {
                above[below] = added;
            }
            return;
        }
        widen(span, bottom, top, tread, outline);
        for (int next = above[span]; next != NONE && bottom(next) - top(span) < headroom; next = above[span]) {
            widen(span, bottom(next), top(next), tread(next), outlines[next]);
            above[span] = above[next];
            above[next] = free;
            free = next;
        }
    }

    private void widen(int span, float bottom, float top, float tread, int outline) {
        heights[3 * span] = Math.min(bottom(span), bottom);
        heights[3 * span + 1] = Math.max(top(span), top);
        heights[3 * span + 2] = Math.max(tread(span), tread);
        outlines[span] = join(outlines[span], outline);
    }

    private int allocate() {
        if (free != NONE) {
            int reused = free;
            free = above[reused];
            return reused;
        }
        if (used > Plan.MAX_CELLS) throw Plan.tooLarge("has over " + Plan.MAX_CELLS + " cells of surface");
        if (used == above.length) {
            above = Arrays.copyOf(above, 2 * used);
            outlines = Arrays.copyOf(outlines, 2 * used);
            heights = Arrays.copyOf(heights, 6 * used);
        }
        return used++;
    }

    private static int part(double fraction) {
        return Math.clamp(Math.round(255 * fraction), 0, 255);
    }
}
