package dev.canter.backends.nav.floor;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/**
 * The corners round which shortest walks bend, and the straight walks between them that could be part of one. Paths
 * over this graph are exact for the cells, at any angle.
 */
final class Corners {
    /** Finding who sees whom takes time that grows with the square. */
    private static final int MAX_CORNERS = 50_000;

    /** How far a direction may stray, in metres, because points keep clear of edges. */
    static final double PLAY = 4 * Floor.INSET;

    /** A spot just off a corner of an obstacle, which lies diagonally from it in the direction of the two signs. */
    record Corner(Spot spot, int signX, int signZ, int island) {
        /** Whether a line through the corner in this direction passes the obstacle, rather than running into it. */
        boolean grazes(double x, double z) {
            double inX = x * signX;
            double inZ = z * signZ;
            return !((inX > PLAY && inZ > PLAY) || (inX < -PLAY && inZ < -PLAY));
        }
    }

    private final Corner[] all;
    private final int[][] neighbours;
    private final double[][] lengths;

    Corners(Grid grid, Islands islands) {
        all = find(grid, islands);
        neighbours = new int[all.length][4];
        lengths = new double[all.length][4];
        int[] degrees = new int[all.length];
        var tracer = new Tracer();
        for (int one = 0; one < all.length; one++) {
            Corner from = all[one];
            boolean level = islands.of(from.spot.cell).level();
            for (int other = one + 1; other < all.length && all[other].island == from.island; other++) {
                Corner to = all[other];
                double x = to.spot.x - from.spot.x;
                double z = to.spot.z - from.spot.z;
                if (!from.grazes(x, z) || !to.grazes(x, z)) continue;
                double length = tracer.walk(grid, from.spot, to.spot, level);
                if (length == Double.POSITIVE_INFINITY) continue;
                add(one, degrees[one]++, other, length);
                add(other, degrees[other]++, one, length);
            }
            neighbours[one] = Arrays.copyOf(neighbours[one], degrees[one]);
            lengths[one] = Arrays.copyOf(lengths[one], degrees[one]);
        }
    }

    int count() {
        return all.length;
    }

    Corner get(int corner) {
        return all[corner];
    }

    int[] neighbours(int corner) {
        return neighbours[corner];
    }

    double[] lengths(int corner) {
        return lengths[corner];
    }

    private void add(int corner, int place, int neighbour, double length) {
        if (place == neighbours[corner].length) {
            neighbours[corner] = Arrays.copyOf(neighbours[corner], 2 * place);
            lengths[corner] = Arrays.copyOf(lengths[corner], 2 * place);
        }
        neighbours[corner][place] = neighbour;
        lengths[corner][place] = length;
    }

    /** Island by island. */
    private static Corner[] find(Grid grid, Islands islands) {
        List<Corner> found = new ArrayList<>();
        for (int cell = 0; cell < grid.size(); cell++) {
            if (!grid.has(cell)) continue;
            for (int diagonal = 0; diagonal < 4; diagonal++) {
                int sideX = Grid.WEST + diagonal % 2;
                int sideZ = Grid.NORTH + diagonal / 2;
                int alongX = grid.beside(cell, sideX);
                int alongZ = grid.beside(cell, sideZ);
                if (alongX == Grid.NONE || alongZ == Grid.NONE) continue;
                int opposite = grid.beside(alongX, sideZ);
                if (opposite != Grid.NONE && opposite == grid.beside(alongZ, sideX)) continue;
                int signX = Grid.towardsX(sideX);
                int signZ = Grid.towardsZ(sideZ);
                var spot = new Spot();
                spot.settle(grid, cell, signX * Double.MAX_VALUE, signZ * Double.MAX_VALUE);
                found.add(new Corner(spot, signX, signZ, islands.number(cell)));
            }
            if (found.size() > MAX_CORNERS) throw Plan.tooLarge("has over " + MAX_CORNERS + " corners to walk round");
        }
        found.sort(Comparator.comparingInt(Corner::island));
        return found.toArray(Corner[]::new);
    }
}
