package dev.canter.backends.nav.floor;

import java.util.Arrays;

/** Visits the cells near one, along their links, spreading only from those that the caller says. It is reused. */
final class Flood {
    private final int reach;
    private final int side;
    private final int[] stamps;
    private final int[] cells;
    private final int[] offsets;
    private int stamp;
    private int visited;
    private int found;
    private int startX;
    private int startZ;

    /** Goes no farther than so many cells along either axis. */
    Flood(int reach) {
        this.reach = reach;
        side = 2 * reach + 1;
        stamps = new int[side * side];
        cells = new int[stamps.length];
        offsets = new int[stamps.length];
    }

    void start(Grid grid, int cell) {
        if (++stamp == Integer.MAX_VALUE) {
            Arrays.fill(stamps, 0);
            stamp = 1;
        }
        startX = grid.x(cell) - reach;
        startZ = grid.z(cell) - reach;
        visited = -1;
        found = 0;
        add(cell, reach, reach);
    }

    /** Moves to the next cell, if there is one. */
    boolean next() {
        return ++visited < found;
    }

    int cell() {
        return cells[visited];
    }

    int x() {
        return startX + (offsets[visited] & 0xffff);
    }

    int z() {
        return startZ + (offsets[visited] >> 16);
    }

    /** Lets the neighbours of the present cell be visited. */
    void spread(Grid grid) {
        for (int way = 0; way < Grid.SIDES; way++) {
            int x = (offsets[visited] & 0xffff) + Grid.towardsX(way);
            int z = (offsets[visited] >> 16) + Grid.towardsZ(way);
            if (x < 0 || z < 0 || x >= side || z >= side || stamps[z * side + x] == stamp) continue;
            int neighbour = grid.beside(cell(), way);
            if (neighbour != Grid.NONE) add(neighbour, x, z);
        }
    }

    /** The square of the distance from a point to a rectangle. */
    static double squaredGap(double x, double z, double minX, double minZ, double maxX, double maxZ) {
        double across = x < minX ? minX - x : x > maxX ? x - maxX : 0;
        double along = z < minZ ? minZ - z : z > maxZ ? z - maxZ : 0;
        return across * across + along * along;
    }

    private void add(int cell, int x, int z) {
        stamps[z * side + x] = stamp;
        cells[found] = cell;
        offsets[found++] = z << 16 | x;
    }
}
