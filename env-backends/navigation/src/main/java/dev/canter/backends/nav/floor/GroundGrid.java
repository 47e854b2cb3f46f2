package dev.canter.backends.nav.floor;

import dev.canter.backends.nav.mesh.Box;
import dev.canter.common.BadInputException;
import java.util.Locale;

/**
 * Divides the ground into square columns, numbered {@code z * width + x}. The outermost columns are empty, so every
 * column in use has four neighbours.
 */
public record GroundGrid(double minX, double minZ, double cellSize, int width, int depth) {
    static final int MAX_CELLS = 1 << 25;

    static GroundGrid around(Box bounds, double cellSize) {
        double firstX = Math.floor(bounds.minX() / cellSize) - 2;
        double firstZ = Math.floor(bounds.minZ() / cellSize) - 2;
        double width = Math.ceil(bounds.maxX() / cellSize) + 2 - firstX;
        double depth = Math.ceil(bounds.maxZ() / cellSize) + 2 - firstZ;
        if (width * depth > MAX_CELLS) {
            throw tooLarge(String.format(Locale.ROOT, "covers %.0f by %.0f m", width * cellSize, depth * cellSize));
        }
        return new GroundGrid(firstX * cellSize, firstZ * cellSize, cellSize, (int) width, (int) depth);
    }

    static BadInputException tooLarge(String problem) {
        return new BadInputException(
                "it " + problem + ", which is too much for the grid of its floor; check that it is in"
                        + " metres, or raise env.body.cell_size");
    }

    public int columns() {
        return width * depth;
    }

    /** Converts from metres to cells, counted from the edge of the grid. */
    public double gridX(double x) {
        return (x - minX) / cellSize;
    }

    public double gridZ(double z) {
        return (z - minZ) / cellSize;
    }

    public double worldX(double gridX) {
        return minX + gridX * cellSize;
    }

    public double worldZ(double gridZ) {
        return minZ + gridZ * cellSize;
    }
}
