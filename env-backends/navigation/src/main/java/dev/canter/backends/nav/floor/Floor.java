package dev.canter.backends.nav.floor;

import dev.canter.backends.nav.mesh.Mesh;
import dev.canter.common.BadInputException;
import java.util.random.RandomGenerator;

/** The walkable surface of a mesh, for one body. Immutable, and shared by all who walk on it. */
public final class Floor {
    /** How far from an edge a body that has met it stands, in metres. */
    static final double INSET = 2e-4;

    /** How far the start or the goal of an episode may be from the surface, and still be put on it. */
    public static final double SNAP = 0.25;

    private final Surface surface;
    private final Grid grid;
    private final Islands islands;
    private final Corners corners;
    private final double episodeArea;

    /** Throws {@link BadInputException} with a sentence about "it", the scene, if it is too large. */
    public Floor(Mesh mesh, Body body) {
        surface = new Surface(mesh, body);
        grid = surface.grid();
        islands = surface.islands();
        corners = new Corners(grid, islands);
        episodeArea = surface.episodeArea();
    }

    /** The {@link #episodeArea()} of a mesh, without the cost of finding the walks in it. */
    public static double episodeArea(Mesh mesh, Body body) {
        return new Surface(mesh, body).episodeArea();
    }

    /** The square metres on which episodes are drawn: the large islands, less the {@link #leftOutArea()}. */
    public double episodeArea() {
        return episodeArea;
    }

    /** A bound on that area, which is quick to find. */
    public static double mostArea(Mesh mesh, Body body) {
        return Slicer.levelArea(mesh, body);
    }

    /** The square metres of large islands that are roofs, or the tops or insides of walls and furniture. */
    public double leftOutArea() {
        return surface.leftOutArea();
    }

    public Grid grid() {
        return grid;
    }

    public boolean isForEpisodes(Spot spot) {
        return surface.isForEpisodes(spot.cell);
    }

    public boolean connects(Spot one, Spot other) {
        return islands.number(one.cell) == islands.number(other.cell);
    }

    /** Whether a spot that was saved on some floor lies on this one. */
    public boolean holds(Spot spot) {
        return spot.cell >= 0
                && spot.cell < grid.size()
                && grid.height(spot.cell) == spot.y
                && Math.abs(grid.plan().gridX(spot.x) - grid.x(spot.cell) - 0.5) < 0.51
                && Math.abs(grid.plan().gridZ(spot.z) - grid.z(spot.cell) - 0.5) < 0.51;
    }

    /** Puts {@code out} anywhere in the {@link #episodeArea()}, with equal chances. That must not be 0. */
    public void draw(RandomGenerator random, Spot out) {
        int cell = random.nextInt(grid.size());
        while (!grid.has(cell) || !surface.isForEpisodes(cell)) cell = random.nextInt(grid.size());
        // Rounded as an episode file holds it.
        float x = (float) grid.plan().worldX(grid.x(cell) + random.nextDouble(0.01, 0.99));
        float z = (float) grid.plan().worldZ(grid.z(cell) + random.nextDouble(0.01, 0.99));
        out.settle(grid, cell, x, z);
    }

    /**
     * Puts {@code out} on the surface nearest to a position, if any is within {@code reach} sideways and twice that in
     * height.
     */
    public boolean snap(double x, double y, double z, double reach, Spot out) {
        Plan plan = grid.plan();
        double gridX = plan.gridX(x);
        double gridZ = plan.gridZ(z);
        if (!(Math.abs(gridX) < Plan.MAX_CELLS && Math.abs(gridZ) < Plan.MAX_CELLS)) return false;
        int middleX = (int) Math.floor(gridX);
        int middleZ = (int) Math.floor(gridZ);
        int best = grid.find(middleX, middleZ, y, SNAP);
        double radius = reach / plan.cellSize();
        double least = Double.POSITIVE_INFINITY;
        int cells = best == Grid.NONE ? (int) Math.ceil(radius) : -1;
        for (int cellZ = middleZ - cells; cellZ <= middleZ + cells; cellZ++) {
            for (int cellX = middleX - cells; cellX <= middleX + cells; cellX++) {
                int cell = grid.find(cellX, cellZ, y, 2 * reach);
                double gap = Flood.squaredGap(gridX, gridZ, cellX, cellZ, cellX + 1, cellZ + 1);
                if (cell == Grid.NONE || gap > radius * radius) continue;
                double rise = (grid.height(cell) - y) / plan.cellSize();
                if (gap + rise * rise < least) {
                    least = gap + rise * rise;
                    best = cell;
                }
            }
        }
        if (best != Grid.NONE) out.settle(grid, best, x, z);
        return best != Grid.NONE;
    }

    Corners corners() {
        return corners;
    }

    Islands islands() {
        return islands;
    }
}
