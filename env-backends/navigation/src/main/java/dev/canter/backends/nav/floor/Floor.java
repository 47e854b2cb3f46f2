package dev.canter.backends.nav.floor;

import dev.canter.backends.nav.mesh.Mesh;
import dev.canter.common.BadInputException;
import java.util.BitSet;
import java.util.random.RandomGenerator;

/**
 * The surface of a mesh on which one agent body can walk; it plays the part of Habitat's navigation mesh. It is
 * immutable, so threads share it.
 */
public final class Floor {
    /** How far the start or the goal of an episode may be from the surface and still be moved onto it, in metres. */
    public static final double SNAP_DISTANCE = 0.25;

    /** In square metres. Smaller islands, such as the top or the inside of a cupboard, are dropped. */
    private static final double MIN_ISLAND_AREA = 1;

    /** The radius of the smallest island on which episodes are sampled, as in Habitat. */
    private static final double MIN_EPISODE_RADIUS = 1.5;

    final Islands islands;
    private final CellGrid grid;
    private final BitSet episodeIslands;
    private final double episodeArea;
    private final double leftOutArea;

    /** Throws {@link BadInputException}, with a message that calls the scene "it", if the mesh is too large. */
    public Floor(Mesh mesh, AgentBody body) {
        var walkable = new WalkableCells(mesh, body);
        CellGrid all = walkable.find();
        var allIslands = new Islands(all);
        grid = all.filter(cell -> allIslands.of(cell).cells() * body.cellSize() * body.cellSize() >= MIN_ISLAND_AREA);
        islands = new Islands(grid);

        var large = new BitSet();
        for (int i = 0; i < islands.count(); i++) large.set(i, islands.get(i).radius() >= MIN_EPISODE_RADIUS);
        episodeIslands = new FloorClassifier(mesh, walkable, grid, islands).floorsAmong(large);
        large.andNot(episodeIslands);
        episodeArea = area(episodeIslands, body.cellSize());
        leftOutArea = area(large, body.cellSize());
    }

    /** An upper bound on the {@link #episodeArea()} of a mesh, which is much quicker to compute. */
    public static double maxArea(Mesh mesh, AgentBody body) {
        return Voxelizer.levelArea(mesh, body);
    }

    /** The square metres on which episodes are sampled: the large islands, less the {@link #leftOutArea()}. */
    public double episodeArea() {
        return episodeArea;
    }

    /** The square metres of large islands that are roofs, or the tops or insides of walls and furniture. */
    public double leftOutArea() {
        return leftOutArea;
    }

    public CellGrid grid() {
        return grid;
    }

    public boolean isInEpisodeArea(FloorPoint position) {
        return episodeIslands.get(islands.number(position.cell));
    }

    /** Whether the agent can walk from one position to the other. */
    public boolean connects(FloorPoint one, FloorPoint other) {
        return islands.number(one.cell) == islands.number(other.cell);
    }

    /** Whether a position from a saved state, which may come from another floor, is valid on this one. */
    public boolean contains(FloorPoint position) {
        return position.cell >= 0
                && position.cell < grid.size()
                && grid.height(position.cell) == position.y
                && Math.abs(grid.ground().gridX(position.x) - grid.x(position.cell) - 0.5) < 0.51
                && Math.abs(grid.ground().gridZ(position.z) - grid.z(position.cell) - 0.5) < 0.51;
    }

    /** Sets {@code out} to a uniformly random position in the {@link #episodeArea()}, which must not be 0. */
    public void sample(RandomGenerator random, FloorPoint out) {
        int cell = random.nextInt(grid.size());
        while (!grid.has(cell) || !episodeIslands.get(islands.number(cell))) cell = random.nextInt(grid.size());
        // Episode files store floats, and an episode must be the same after it has been written and read back.
        float x = (float) grid.ground().worldX(grid.x(cell) + random.nextDouble(0.01, 0.99));
        float z = (float) grid.ground().worldZ(grid.z(cell) + random.nextDouble(0.01, 0.99));
        out.moveInto(grid, cell, x, z);
    }

    /**
     * Sets {@code out} to the nearest position on the floor. Returns false if none is within {@code reach} horizontally
     * and twice that vertically.
     */
    public boolean snap(double x, double y, double z, double reach, FloorPoint out) {
        GroundGrid ground = grid.ground();
        double gridX = ground.gridX(x);
        double gridZ = ground.gridZ(z);
        if (!(Math.abs(gridX) < GroundGrid.MAX_CELLS && Math.abs(gridZ) < GroundGrid.MAX_CELLS)) return false;
        int centerX = (int) Math.floor(gridX);
        int centerZ = (int) Math.floor(gridZ);
        int best = grid.find(centerX, centerZ, y, SNAP_DISTANCE);
        double radius = reach / ground.cellSize();
        double bestSquared = Double.POSITIVE_INFINITY;
        // Other columns are searched only if the point's own column has no cell near its height.
        int range = best == CellGrid.NONE ? (int) Math.ceil(radius) : -1;
        for (int cellZ = centerZ - range; cellZ <= centerZ + range; cellZ++) {
            for (int cellX = centerX - range; cellX <= centerX + range; cellX++) {
                int cell = grid.find(cellX, cellZ, y, 2 * reach);
                double squared = FloodFill.squaredDistanceToCell(gridX, gridZ, cellX, cellZ);
                if (cell == CellGrid.NONE || squared > radius * radius) continue;
                double rise = (grid.height(cell) - y) / ground.cellSize();
                if (squared + rise * rise < bestSquared) {
                    bestSquared = squared + rise * rise;
                    best = cell;
                }
            }
        }
        if (best != CellGrid.NONE) out.moveInto(grid, best, x, z);
        return best != CellGrid.NONE;
    }

    /** Whether the whole island of a position is flat. */
    boolean isLevelAt(FloorPoint position) {
        return islands.of(position.cell).level();
    }

    private double area(BitSet selected, double cellSize) {
        return selected.stream().map(i -> islands.get(i).cells()).sum() * (cellSize * cellSize);
    }
}
