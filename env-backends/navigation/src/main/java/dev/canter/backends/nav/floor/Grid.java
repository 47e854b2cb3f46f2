package dev.canter.backends.nav.floor;

import dev.canter.common.BadInputException;
import java.util.Arrays;
import java.util.function.IntPredicate;

/**
 * Cells in layers over a {@link Plan}, each linked to those beside it that can be walked to. A cell's number is its
 * layer times the columns, plus its column. Layers only part the cells of one column: they are not storeys.
 */
public final class Grid {
    public static final int NONE = -1;

    /** The sides of a cell. Changing the lowest bit gives the opposite one. */
    static final int WEST = 0;

    static final int EAST = 1;
    static final int NORTH = 2;
    static final int SOUTH = 3;
    static final int SIDES = 4;
    private static final int MAX_LAYERS = 15;

    private final Plan plan;
    private final int columns;
    private final int[] strides;
    private final float[] heights;
    /** Four bits for each side: 0, or the neighbour's layer plus 1. */
    private final short[] links;

    Grid(Plan plan, int layers) {
        if (layers > MAX_LAYERS) {
            throw new BadInputException("it has over " + MAX_LAYERS + " floors above each other; cut it into parts");
        }
        if ((long) layers * plan.columns() > Plan.MAX_CELLS) throw Plan.tooLarge("has " + layers + " wide floors");
        this.plan = plan;
        columns = plan.columns();
        strides = new int[] {-1, 1, -plan.width(), plan.width()};
        heights = new float[layers * columns];
        links = new short[heights.length];
        Arrays.fill(heights, Float.NaN);
    }

    public Plan plan() {
        return plan;
    }

    /** One more than the highest number of a cell. */
    int size() {
        return heights.length;
    }

    boolean has(int cell) {
        return !Float.isNaN(heights[cell]);
    }

    public float height(int cell) {
        return heights[cell];
    }

    int column(int cell) {
        return cell < columns ? cell : cell % columns;
    }

    int x(int cell) {
        return cell % plan.width();
    }

    int z(int cell) {
        return column(cell) / plan.width();
    }

    static int towardsX(int side) {
        return side == WEST ? -1 : side == EAST ? 1 : 0;
    }

    static int towardsZ(int side) {
        return side == NORTH ? -1 : side == SOUTH ? 1 : 0;
    }

    int stride(int side) {
        return strides[side];
    }

    /** The cell that can be walked to on a side, or {@link #NONE}. */
    int beside(int cell, int side) {
        int link = (links[cell] >> (4 * side)) & 15;
        return link == 0 ? NONE : (link - 1) * columns + column(cell) + strides[side];
    }

    /** The cell of a column that is nearest to a height and within reach of it, or {@link #NONE}. */
    public int find(int x, int z, double y, double reach) {
        if (x < 0 || z < 0 || x >= plan.width() || z >= plan.depth()) return NONE;
        int found = NONE;
        for (int cell = z * plan.width() + x; cell < heights.length; cell += columns) {
            double gap = Math.abs(heights[cell] - y);
            if (gap <= reach && (found == NONE || gap < Math.abs(heights[found] - y))) found = cell;
        }
        return found;
    }

    void put(int cell, float height) {
        heights[cell] = height;
    }

    /** One way. */
    void link(int cell, int side, int neighbour) {
        links[cell] |= (short) ((neighbour / columns + 1) << (4 * side));
    }

    /** A grid of the cells that are wanted, in as few layers as they need. */
    Grid keep(IntPredicate wanted) {
        int[] moved = new int[size()];
        byte[] filled = new byte[columns];
        int layers = 1;
        for (int cell = 0; cell < moved.length; cell++) {
            int column = column(cell);
            moved[cell] = has(cell) && wanted.test(cell) ? filled[column]++ * columns + column : NONE;
            layers = Math.max(layers, filled[column]);
        }
        var kept = new Grid(plan, layers);
        for (int cell = 0; cell < moved.length; cell++) {
            if (moved[cell] == NONE) continue;
            kept.put(moved[cell], heights[cell]);
            for (int side = 0; side < SIDES; side++) {
                int neighbour = beside(cell, side);
                if (neighbour != NONE && moved[neighbour] != NONE) kept.link(moved[cell], side, moved[neighbour]);
            }
        }
        return kept;
    }
}
