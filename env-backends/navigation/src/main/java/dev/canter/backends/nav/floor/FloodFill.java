package dev.canter.backends.nav.floor;

import java.util.Arrays;

/**
 * A breadth-first search over the linked cells near a start cell. The caller decides at each cell whether the search
 * spreads from it. One instance serves many searches without allocating.
 */
final class FloodFill {
    private final int reach;
    private final int width;
    /** For each column of the square around the start, the number of the last search that reached it. */
    private final int[] lastSearch;
    /** The queue of cells found so far. {@link #offsets} has the z and x of each within the square, in 16 bits each. */
    private final int[] cells;

    private final int[] offsets;
    private int search;
    private int current;
    private int found;
    private int startX;
    private int startZ;

    /** A search goes at most {@code reach} cells along either axis. */
    FloodFill(int reach) {
        this.reach = reach;
        width = 2 * reach + 1;
        lastSearch = new int[width * width];
        cells = new int[lastSearch.length];
        offsets = new int[lastSearch.length];
    }

    void start(CellGrid grid, int cell) {
        if (++search == Integer.MAX_VALUE) {
            Arrays.fill(lastSearch, 0);
            search = 1;
        }
        startX = grid.x(cell) - reach;
        startZ = grid.z(cell) - reach;
        current = -1;
        found = 0;
        add(cell, reach, reach);
    }

    /** Moves to the next cell of the queue, and returns false if there is none. */
    boolean next() {
        return ++current < found;
    }

    int cell() {
        return cells[current];
    }

    int x() {
        return startX + (offsets[current] & 0xffff);
    }

    int z() {
        return startZ + (offsets[current] >> 16);
    }

    /** Adds the neighbours of the current cell to the queue. */
    void spread(CellGrid grid) {
        for (int side = 0; side < CellGrid.SIDES; side++) {
            int x = (offsets[current] & 0xffff) + CellGrid.stepX(side);
            int z = (offsets[current] >> 16) + CellGrid.stepZ(side);
            if (x < 0 || z < 0 || x >= width || z >= width || lastSearch[z * width + x] == search) continue;
            int neighbour = grid.neighbour(cell(), side);
            if (neighbour != CellGrid.NONE) add(neighbour, x, z);
        }
    }

    /** The squared distance from a point to a rectangle. */
    static double squaredDistance(double x, double z, double minX, double minZ, double maxX, double maxZ) {
        double across = x < minX ? minX - x : x > maxX ? x - maxX : 0;
        double along = z < minZ ? minZ - z : z > maxZ ? z - maxZ : 0;
        return across * across + along * along;
    }

    /** The squared distance from a point to the square of a cell, all in cells. */
    static double squaredDistanceToCell(double x, double z, int cellX, int cellZ) {
        return squaredDistance(x, z, cellX, cellZ, cellX + 1, cellZ + 1);
    }

    private void add(int cell, int x, int z) {
        lastSearch[z * width + x] = search;
        cells[found] = cell;
        offsets[found++] = z << 16 | x;
    }
}
