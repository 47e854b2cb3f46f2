package dev.canter.backends.nav.floor;

import java.util.Arrays;

/**
 * For each column of the ground, the height ranges that are solid, as in Recast. Each range is a span, and a column's
 * spans form a linked list from the bottom up. Two spans with too little room between them for the agent are merged.
 */
final class HeightField {
    /** The span number that ends a list. */
    static final int NONE = 0;

    /** The outline of a span that has no wall face. It is empty, so joining it with another outline gives that one. */
    static final int NO_WALL = 0x0000ffff;

    static final float NOT_WALKABLE = Float.NEGATIVE_INFINITY;

    private final float headroom;
    private final int[] lowest;
    private int[] above = new int[1024];
    private int[] outlines = new int[1024];
    /** The bottom, top and walkable top of each span. */
    private float[] heights = new float[3 * 1024];

    private int used = 1;
    /** The head of the list of spans that were merged away, and can be reused. */
    private int free = NONE;

    HeightField(int columns, double headroom) {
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

    /** The top of the span's highest part that is level enough to walk on, or {@link #NOT_WALKABLE}. */
    float walkableTop(int span) {
        return heights[3 * span + 2];
    }

    float ceiling(int span) {
        return above[span] == NONE ? Float.POSITIVE_INFINITY : bottom(above[span]);
    }

    /** The rectangle around a span's wall faces within its column: minimum x and z, then maximum, a byte each. */
    int outline(int span) {
        return outlines[span];
    }

    /** Packs an outline from fractions of a cell. */
    static int outline(double minX, double minZ, double maxX, double maxZ) {
        return toByte(minX) | toByte(minZ) << 8 | toByte(maxX) << 16 | toByte(maxZ) << 24;
    }

    /** One of an outline's four values, as a fraction of a cell. */
    static double outlineSide(int outline, int which) {
        return ((outline >>> (8 * which)) & 0xff) / 255.0;
    }

    /** The outline around two others. */
    static int join(int one, int other) {
        return Math.min(one & 0xff, other & 0xff)
                | Math.min(one & 0xff00, other & 0xff00)
                | Math.max(one & 0xff0000, other & 0xff0000)
                | Math.max(one >>> 24, other >>> 24) << 24;
    }

    /** Inserts a span, and merges it with those that are less than the headroom away. */
    void add(int column, float bottom, float top, float walkableTop, int outline) {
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
            heights[3 * added + 2] = walkableTop;
            if (below == NONE) {
                lowest[column] = added;
            } else {
                above[below] = added;
            }
            return;
        }
        widen(span, bottom, top, walkableTop, outline);
        for (int next = above[span]; next != NONE && bottom(next) - top(span) < headroom; next = above[span]) {
            widen(span, bottom(next), top(next), walkableTop(next), outlines[next]);
            above[span] = above[next];
            above[next] = free;
            free = next;
        }
    }

    private void widen(int span, float bottom, float top, float walkableTop, int outline) {
        heights[3 * span] = Math.min(bottom(span), bottom);
        heights[3 * span + 1] = Math.max(top(span), top);
        heights[3 * span + 2] = Math.max(walkableTop(span), walkableTop);
        outlines[span] = join(outlines[span], outline);
    }

    private int allocate() {
        if (free != NONE) {
            int reused = free;
            free = above[reused];
            return reused;
        }
        if (used > GroundGrid.MAX_CELLS) {
            throw GroundGrid.tooLarge("has over " + GroundGrid.MAX_CELLS + " cells of surface");
        }
        if (used == above.length) {
            above = Arrays.copyOf(above, 2 * used);
            outlines = Arrays.copyOf(outlines, 2 * used);
            heights = Arrays.copyOf(heights, 6 * used);
        }
        return used++;
    }

    private static int toByte(double fraction) {
        return Math.clamp(Math.round(255 * fraction), 0, 255);
    }
}
