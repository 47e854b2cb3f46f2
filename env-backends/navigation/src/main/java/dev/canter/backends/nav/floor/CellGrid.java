package dev.canter.backends.nav.floor;

import dev.canter.common.BadInputException;
import java.util.Arrays;
import java.util.function.IntPredicate;

/**
 * Walkable cells, stacked in the columns of a {@link GroundGrid}. Each cell has a height and links to the adjacent
 * cells that the agent can walk to. A cell's number is {@code layer * columns + column}. Layers only tell the cells of
 * one column apart: they are not storeys.
 */
public final class CellGrid {
    public static final int NONE = -1;

    /** The sides of a cell. West is towards -x, and north towards -z. */
    static final int WEST = 0;

    static final int EAST = 1;
    static final int NORTH = 2;
    static final int SOUTH = 3;
    static final int SIDES = 4;
    private static final int MAX_LAYERS = 15;

    private final GroundGrid ground;
    private final int columns;
    private final int[] strides;
    private final float[] heights;
    /** Four bits for each side: 0, or the neighbour's layer plus 1. */
    private final short[] links;

    CellGrid(GroundGrid ground, int layers) {
        if (layers > MAX_LAYERS) {
            throw new BadInputException("it has over " + MAX_LAYERS + " floors above each other; cut it into parts");
        }
        if ((long) layers * ground.columns() > GroundGrid.MAX_CELLS) {
            throw GroundGrid.tooLarge("has " + layers + " wide floors");
        }
        this.ground = ground;
        columns = ground.columns();
        strides = new int[] {-1, 1, -ground.width(), ground.width()};
        heights = new float[layers * columns];
        links = new short[heights.length];
        Arrays.fill(heights, Float.NaN);
    }

    public GroundGrid ground() {
        return ground;
    }

    /** The bound on cell numbers. {@link #has} says which numbers are in use. */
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
        return cell % ground.width();
    }

    int z(int cell) {
        return column(cell) / ground.width();
    }

    static int stepX(int side) {
        return side == WEST ? -1 : side == EAST ? 1 : 0;
    }

    static int stepZ(int side) {
        return side == NORTH ? -1 : side == SOUTH ? 1 : 0;
    }

    /** What to add to a column's number to get the column on one side of it. */
    int stride(int side) {
        return strides[side];
    }

    /** The linked cell on one side, or {@link #NONE}. */
    int neighbour(int cell, int side) {
        int link = (links[cell] >> (4 * side)) & 15;
        return link == 0 ? NONE : (link - 1) * columns + column(cell) + strides[side];
    }

    /** The cell of a column whose height is nearest to {@code y} and within {@code reach} of it, or {@link #NONE}. */
    public int find(int x, int z, double y, double reach) {
        if (x < 0 || z < 0 || x >= ground.width() || z >= ground.depth()) return NONE;
        int found = NONE;
        for (int cell = z * ground.width() + x; cell < heights.length; cell += columns) {
            double gap = Math.abs(heights[cell] - y);
            if (gap <= reach && (found == NONE || gap < Math.abs(heights[found] - y))) found = cell;
        }
        return found;
    }

    void put(int cell, float height) {
        heights[cell] = height;
    }

    /** Adds a link in one direction only. */
    void link(int cell, int side, int neighbour) {
        links[cell] |= (short) ((neighbour / columns + 1) << (4 * side));
    }

    /** A new grid with only the wanted cells, renumbered into as few layers as they need. */
    CellGrid filter(IntPredicate wanted) {
        int[] newNumbers = new int[size()];
        byte[] layersUsed = new byte[columns];
        int layers = 1;
        for (int cell = 0; cell < newNumbers.length; cell++) {
            int column = column(cell);
            newNumbers[cell] = has(cell) && wanted.test(cell) ? layersUsed[column]++ * columns + column : NONE;
            layers = Math.max(layers, layersUsed[column]);
        }
        var kept = new CellGrid(ground, layers);
        for (int cell = 0; cell < newNumbers.length; cell++) {
            if (newNumbers[cell] == NONE) continue;
            kept.put(newNumbers[cell], heights[cell]);
            for (int side = 0; side < SIDES; side++) {
                int neighbour = neighbour(cell, side);
                if (neighbour != NONE && newNumbers[neighbour] != NONE) {
                    kept.link(newNumbers[cell], side, newNumbers[neighbour]);
                }
            }
        }
        return kept;
    }
}
