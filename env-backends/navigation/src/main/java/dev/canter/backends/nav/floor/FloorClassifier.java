package dev.canter.backends.nav.floor;

import dev.canter.backends.nav.mesh.Mesh;
import java.util.Arrays;
import java.util.BitSet;

/**
 * Tells real floors from the other islands of a {@link Floor}, so that no episode starts on a roof, on top of a wall or
 * of furniture, or inside a solid.
 */
final class FloorClassifier {
    /** How far beyond a drop the lower floor may begin, in metres. This leaves room for a chair in between. */
    private static final double DROP_REACH = 1;

    private final Mesh mesh;
    private final AgentBody body;
    private final HeightField spans;
    private final ClimbRule climb;
    private final CellGrid grid;
    private final Islands islands;

    /** Counts of one island's cells, and of the cell sides on its rim. An open cell has nothing above it. */
    private static final class IslandCounts {
        int cells;
        int open;
        int overAnother;
        int openOverAnother;
        int rim;
        int drops;

        /** A roof is open and lies over another island. A quarter is enough, as furniture covers much of that one. */
        boolean isRoof() {
            return open > cells / 2 && openOverAnother > cells / 4;
        }

        /** A top has no room under it, and ends in drops. A third is enough, as a counter has a wall behind it. */
        boolean isTopOfSolid() {
            return overAnother <= cells / 4 && drops > rim / 3;
        }
    }

    FloorClassifier(Mesh mesh, WalkableCells walkable, CellGrid grid, Islands islands) {
        this.mesh = mesh;
        body = walkable.body;
        spans = walkable.spans;
        climb = walkable.climb;
        this.grid = grid;
        this.islands = islands;
    }

    /** Takes and returns sets of island numbers. */
    BitSet floorsAmong(BitSet candidates) {
        var counts = new IslandCounts[islands.count()];
        Arrays.setAll(counts, _ -> new IslandCounts());
        for (int cell = 0; cell < grid.size(); cell++) {
            if (grid.has(cell) && candidates.get(islands.number(cell))) count(cell, counts[islands.number(cell)]);
        }
        var floors = new BitSet();
        candidates.stream().forEach(i -> floors.set(i, !counts[i].isRoof() && !counts[i].isTopOfSolid()));
        if (floors.cardinality() <= 1) return floors;

        var outside = new BitSet();
        floors.stream()
                .forEach(i -> outside.set(i, !isInsideSolid(islands.get(i).firstCell())));
        // If every island seems to be inside a solid, they are rooms whose walls were modelled facing outwards.
        return outside.isEmpty() ? floors : outside;
    }

    private boolean isInsideSolid(int cell) {
        // The irregular fractions keep the test's rays off the edges of triangles.
        double x = grid.ground().worldX(grid.x(cell) + 0.4371);
        double z = grid.ground().worldZ(grid.z(cell) + 0.5827);
        return PointInSolid.test(mesh, x, grid.height(cell) + 0.6113 * body.height(), z);
    }

    private void count(int cell, IslandCounts counts) {
        boolean open = spans.top(highestBelow(grid.column(cell), Double.POSITIVE_INFINITY)) == grid.height(cell);
        boolean overAnother = isOverAnotherIsland(cell);
        counts.cells++;
        if (open) counts.open++;
        if (overAnother) counts.overAnother++;
        if (open && overAnother) counts.openOverAnother++;
        for (int side = 0; side < CellGrid.SIDES; side++) {
            if (grid.neighbour(cell, side) != CellGrid.NONE) continue;
            counts.rim++;
            if (dropsToLargerIsland(cell, side)) counts.drops++;
        }
    }

    private boolean isOverAnotherIsland(int cell) {
        for (int lower = grid.column(cell); lower < cell; lower += grid.ground().columns()) {
            if (islands.number(lower) != islands.number(cell)) return true;
        }
        return false;
    }

    /** Whether the first thing beyond a side of a cell is a larger island below, and not a wall. */
    private boolean dropsToLargerIsland(int cell, int side) {
        GroundGrid ground = grid.ground();
        float height = grid.height(cell);
        for (int steps = 1; steps * ground.cellSize() <= 2 * body.radius() + DROP_REACH; steps++) {
            int x = grid.x(cell) + steps * CellGrid.stepX(side);
            int z = grid.z(cell) + steps * CellGrid.stepZ(side);
            if (x < 0 || z < 0 || x >= ground.width() || z >= ground.depth()) return false;
            int span = highestBelow(z * ground.width() + x, height + body.height());
            if (span == HeightField.NONE) continue;
            if (climb.isBlocked(height, spans.bottom(span), spans.top(span))) return false;
            int other = grid.find(x, z, spans.top(span), 0);
            if (other == CellGrid.NONE) continue;
            return spans.top(span) < height
                    && !climb.canStep(height, spans.top(span))
                    && islands.of(other).cells() > islands.of(cell).cells();
        }
        return false;
    }

    /** The highest span of a column that begins below a height, or {@link HeightField#NONE}. */
    private int highestBelow(int column, double height) {
        int highest = HeightField.NONE;
        for (int span = spans.lowest(column); span != HeightField.NONE; span = spans.above(span)) {
            if (spans.bottom(span) < height) highest = span;
        }
        return highest;
    }
}
