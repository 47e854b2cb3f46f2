package dev.canter.backends.nav.floor;

import dev.canter.common.BadInputException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/**
 * The corners of a floor's obstacles, and the straight walks between them that can be part of a shortest path. A
 * shortest path bends only at such corners, so {@link Pathfinder} finds exact paths, at any angle, in this graph.
 */
public final class VisibilityGraph {
    /** The time to build the graph grows with the square of the number of corners. */
    private static final int MAX_CORNERS = 50_000;

    /** The tolerance of direction tests in metres, needed because positions keep slightly clear of edges. */
    static final double TOLERANCE = 4 * FloorPoint.EDGE_INSET;

    /** A position next to a corner of an obstacle, which lies diagonally from it in the direction of the two signs. */
    record Corner(FloorPoint position, int signX, int signZ, int island) {
        /** Whether a line through the corner in this direction passes the obstacle, rather than running into it. */
        boolean isTangent(double x, double z) {
            double inX = x * signX;
            double inZ = z * signZ;
            return !((inX > TOLERANCE && inZ > TOLERANCE) || (inX < -TOLERANCE && inZ < -TOLERANCE));
        }
    }

    final Floor floor;
    final Corner[] corners;
    /** For each corner, the corners that it has an edge to, and the lengths of those edges. */
    final int[][] neighbours;

    final double[][] lengths;

    /** Throws {@link BadInputException}, with a message that calls the scene "it", if there are too many corners. */
    public VisibilityGraph(Floor floor) {
        this.floor = floor;
        corners = findCorners(floor.grid(), floor.islands);
        neighbours = new int[corners.length][4];
        lengths = new double[corners.length][4];
        int[] degrees = new int[corners.length];
        var tracer = new LineTracer();
        for (int one = 0; one < corners.length; one++) {
            Corner from = corners[one];
            boolean level = floor.isLevelAt(from.position);
            for (int other = one + 1; other < corners.length && corners[other].island == from.island; other++) {
                Corner to = corners[other];
                double x = to.position.x - from.position.x;
                double z = to.position.z - from.position.z;
                if (!from.isTangent(x, z) || !to.isTangent(x, z)) continue;
                double length = tracer.walkLength(floor.grid(), from.position, to.position, level);
                if (length == Double.POSITIVE_INFINITY) continue;
                addEdge(one, degrees[one]++, other, length);
                addEdge(other, degrees[other]++, one, length);
            }
            neighbours[one] = Arrays.copyOf(neighbours[one], degrees[one]);
            lengths[one] = Arrays.copyOf(lengths[one], degrees[one]);
        }
    }

    private void addEdge(int corner, int index, int neighbour, double length) {
        if (index == neighbours[corner].length) {
            neighbours[corner] = Arrays.copyOf(neighbours[corner], 2 * index);
            lengths[corner] = Arrays.copyOf(lengths[corner], 2 * index);
        }
        neighbours[corner][index] = neighbour;
        lengths[corner][index] = length;
    }

    /** Finds the cells that have two neighbours at a right angle, and no common cell beyond them. Sorted by island. */
    private static Corner[] findCorners(CellGrid grid, Islands islands) {
        List<Corner> found = new ArrayList<>();
        for (int cell = 0; cell < grid.size(); cell++) {
            if (!grid.has(cell)) continue;
            for (int diagonal = 0; diagonal < 4; diagonal++) {
                int sideX = CellGrid.WEST + diagonal % 2;
                int sideZ = CellGrid.NORTH + diagonal / 2;
                int alongX = grid.neighbour(cell, sideX);
                int alongZ = grid.neighbour(cell, sideZ);
                if (alongX == CellGrid.NONE || alongZ == CellGrid.NONE) continue;
                int opposite = grid.neighbour(alongX, sideZ);
                if (opposite != CellGrid.NONE && opposite == grid.neighbour(alongZ, sideX)) continue;
                int signX = CellGrid.stepX(sideX);
                int signZ = CellGrid.stepZ(sideZ);
                var position = new FloorPoint();
                position.moveInto(grid, cell, signX * Double.MAX_VALUE, signZ * Double.MAX_VALUE);
                found.add(new Corner(position, signX, signZ, islands.number(cell)));
            }
            if (found.size() > MAX_CORNERS) {
                throw GroundGrid.tooLarge("has over " + MAX_CORNERS + " corners to walk round");
            }
        }
        found.sort(Comparator.comparingInt(Corner::island));
        return found.toArray(Corner[]::new);
    }
}
