package dev.canter.backends.nav.floor;

import java.util.Arrays;
import java.util.BitSet;

/**
 * Finds the islands that could be walked on, but are not floors. A roof is open to the sky and lies over another
 * island. The top of a wall or of a piece of furniture has no room under it, and ends in drops to a larger island.
 */
final class RoofFinder {
    /** How far past a drop the lower floor may begin, in metres. A chair fits in between. */
    private static final double DROP_REACH = 1;

    private final Body body;
    private final Spans spans;
    private final Climb climb;
    private final Grid grid;
    private final Islands islands;

    /** Counts of the cells of one island, and of the sides that they have on its rim. */
    private static final class Tally {
        int cells;
        int open;
        int overAnother;
        int openOverAnother;
        int rim;
        int drops;

        /** A quarter is enough, as walls and furniture take up much of the floor below. */
        boolean isRoof() {
            return open > cells / 2 && openOverAnother > cells / 4;
        }

        /** A third is enough, as a counter has a wall behind it. */
        boolean isTop() {
            return overAnother <= cells / 4 && drops > rim / 3;
        }
    }

    RoofFinder(WalkableCells survey, Grid grid, Islands islands) {
        body = survey.body();
        spans = survey.spans();
        climb = survey.climb();
        this.grid = grid;
        this.islands = islands;
    }

    /** The roofs and tops among some islands, by their numbers. */
    BitSet among(BitSet candidates) {
        var tallies = new Tally[islands.count()];
        Arrays.setAll(tallies, _ -> new Tally());
        for (int cell = 0; cell < grid.size(); cell++) {
            if (grid.has(cell) && candidates.get(islands.number(cell))) count(cell, tallies[islands.number(cell)]);
        }
        var found = new BitSet();
        candidates.stream()
                .filter(island -> tallies[island].isRoof() || tallies[island].isTop())
                .forEach(found::set);
        return found;
    }

    private void count(int cell, Tally tally) {
        boolean open = spans.top(highestBelow(grid.column(cell), Double.POSITIVE_INFINITY)) == grid.height(cell);
        boolean overAnother = isOverAnother(cell);
        tally.cells++;
        if (open) tally.open++;
        if (overAnother) tally.overAnother++;
        if (open && overAnother) tally.openOverAnother++;
        for (int side = 0; side < Grid.SIDES; side++) {
            if (grid.beside(cell, side) != Grid.NONE) continue;
            tally.rim++;
            if (dropsToLarger(cell, side)) tally.drops++;
        }
    }

    private boolean isOverAnother(int cell) {
        for (int lower = grid.column(cell); lower < cell; lower += grid.plan().columns()) {
            if (islands.number(lower) != islands.number(cell)) return true;
        }
        return false;
    }

    /** Whether the first thing beyond a side of a cell is a larger island below, and not a wall. */
    private boolean dropsToLarger(int cell, int side) {
        Plan plan = grid.plan();
        float height = grid.height(cell);
        for (int far = 1; far * plan.cellSize() <= 2 * body.radius() + DROP_REACH; far++) {
            int x = grid.x(cell) + far * Grid.towardsX(side);
            int z = grid.z(cell) + far * Grid.towardsZ(side);
            if (x < 0 || z < 0 || x >= plan.width() || z >= plan.depth()) return false;
            int span = highestBelow(z * plan.width() + x, height + body.height());
            if (span == Spans.NONE) continue;
            if (climb.isBlocked(height, spans.bottom(span), spans.top(span))) return false;
            int other = grid.find(x, z, spans.top(span), 0);
            if (other == Grid.NONE) continue;
            return spans.top(span) < height
                    && !climb.joins(height, spans.top(span))
                    && islands.of(other).cells() > islands.of(cell).cells();
        }
        return false;
    }

    /** The highest span of a column that begins below a height, if there is one. */
    private int highestBelow(int column, double height) {
        int highest = Spans.NONE;
        for (int span = spans.lowest(column); span != Spans.NONE; span = spans.above(span)) {
            if (spans.bottom(span) < height) highest = span;
        }
        return highest;
    }
}
