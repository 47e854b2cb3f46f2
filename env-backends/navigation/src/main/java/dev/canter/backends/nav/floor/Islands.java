package dev.canter.backends.nav.floor;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The connected parts of a grid. */
final class Islands {
    /**
     * @param radius how far its farthest cell is from its centre, in metres
     * @param level whether it is flat, so that a walk on it is as long as its plan
     */
    record Island(int firstCell, int cells, double radius, boolean level) {}

    private static final double LEVEL = 0.005;

    private final int[] numbers;
    private final List<Island> all = new ArrayList<>();

    Islands(Grid grid) {
        numbers = new int[grid.size()];
        Arrays.fill(numbers, Grid.NONE);
        int[] queue = new int[grid.size()];
        for (int first = 0; first < numbers.length; first++) {
            if (!grid.has(first) || numbers[first] != Grid.NONE) continue;
            int count = 0;
            queue[count++] = first;
            numbers[first] = all.size();
            for (int i = 0; i < count; i++) {
                for (int side = 0; side < Grid.SIDES; side++) {
                    int neighbour = grid.beside(queue[i], side);
                    if (neighbour == Grid.NONE || numbers[neighbour] != Grid.NONE) continue;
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

    int number(int cell) {
        return numbers[cell];
    }

    Island of(int cell) {
        return all.get(numbers[cell]);
    }

    private static Island measure(Grid grid, int[] cells, int count) {
        double centerX = 0;
        double centerZ = 0;
        boolean level = true;
        for (int i = 0; i < count; i++) {
            centerX += grid.x(cells[i]);
            centerZ += grid.z(cells[i]);
            level &= Math.abs(grid.height(cells[i]) - grid.height(cells[0])) < LEVEL;
        }
        double farthest = 0;
        for (int i = 0; i < count; i++) {
            double x = grid.x(cells[i]) - centerX / count;
            double z = grid.z(cells[i]) - centerZ / count;
            farthest = Math.max(farthest, x * x + z * z);
        }
        return new Island(cells[0], count, Math.sqrt(farthest) * grid.plan().cellSize(), level);
    }
}
