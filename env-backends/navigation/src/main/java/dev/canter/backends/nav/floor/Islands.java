package dev.canter.backends.nav.floor;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The connected components of a grid. The agent cannot walk from one island to another. */
final class Islands {
    /**
     * One component. {@code radius} is in metres from its centre to its farthest cell, and {@code level} means flat.
     */
    record Island(int firstCell, int cells, double radius, boolean level) {}

    private static final double LEVEL_TOLERANCE = 0.005;

    private final int[] numbers;
    private final List<Island> all = new ArrayList<>();

    Islands(CellGrid grid) {
        numbers = new int[grid.size()];
        Arrays.fill(numbers, CellGrid.NONE);
        int[] queue = new int[grid.size()];
        for (int first = 0; first < numbers.length; first++) {
            if (!grid.has(first) || numbers[first] != CellGrid.NONE) continue;
            int count = 0;
            queue[count++] = first;
            numbers[first] = all.size();
            for (int i = 0; i < count; i++) {
                for (int side = 0; side < CellGrid.SIDES; side++) {
                    int neighbour = grid.neighbour(queue[i], side);
                    if (neighbour == CellGrid.NONE || numbers[neighbour] != CellGrid.NONE) continue;
                    numbers[neighbour] = all.size();
                    queue[count++] = neighbour;
                }
            }
            all.add(measure(grid, queue, count));
        }
    }

    int count() {
        return all.size();
    }

    Island get(int number) {
        return all.get(number);
    }

    /** The number of the island that a cell belongs to. */
    int number(int cell) {
        return numbers[cell];
    }

    Island of(int cell) {
        return all.get(numbers[cell]);
    }

    private static Island measure(CellGrid grid, int[] cells, int count) {
        double centerX = 0;
        double centerZ = 0;
        boolean level = true;
        for (int i = 0; i < count; i++) {
            centerX += grid.x(cells[i]);
            centerZ += grid.z(cells[i]);
            level &= Math.abs(grid.height(cells[i]) - grid.height(cells[0])) < LEVEL_TOLERANCE;
        }
        double farthest = 0;
        for (int i = 0; i < count; i++) {
            double x = grid.x(cells[i]) - centerX / count;
            double z = grid.z(cells[i]) - centerZ / count;
            farthest = Math.max(farthest, x * x + z * z);
        }
        return new Island(cells[0], count, Math.sqrt(farthest) * grid.ground().cellSize(), level);
    }
}
