package dev.canter.backends.nav.floor;

import dev.canter.backends.nav.mesh.Mesh;
import java.util.BitSet;

/**
 * Finds the cells in which the body's axis can stand: tops with headroom and a gentle slope, whose centres are a radius
 * clear of walls and ledges. Walls count from where they are within their cells.
 */
final class WalkableCells {
    private static final double ROUNDING = 1e-4;
    private static final int WHOLE_CELL = Spans.outline(0, 0, 1, 1);

    private final Body body;
    private final Climb climb;
    private final Spans spans;
    private final Grid tops;
    private final float[] ceilings;

    WalkableCells(Mesh mesh, Body body) {
        this.body = body;
        climb = new Climb(body, mesh.bounds().minY());
        Plan plan = Plan.around(mesh.bounds(), body.cellSize());
        spans = Slicer.slice(mesh, plan, body);
        int layers = 1;
        for (int column = 0; column < plan.columns(); column++) {
            int count = 0;
            for (int span = spans.lowest(column); span != Spans.NONE; span = spans.above(span)) {
                if (bears(span)) count++;
            }
            layers = Math.max(layers, count);
        }
        tops = new Grid(plan, layers);
        ceilings = new float[tops.size()];
        placeTops();
        linkTops();
    }

    Grid walkable() {
        BitSet cramped = findCramped();
        return tops.keep(cell -> !cramped.get(cell));
    }

    Body body() {
        return body;
    }

    Climb climb() {
        return climb;
    }

    Spans spans() {
        return spans;
    }

    /** Something low on a tread, such as a sill, is stepped on. */
    private boolean bears(int span) {
        return climb.joins(spans.top(span), spans.tread(span));
    }

    private void placeTops() {
        int columns = tops.plan().columns();
        for (int column = 0; column < columns; column++) {
            int cell = column;
            for (int span = spans.lowest(column); span != Spans.NONE; span = spans.above(span)) {
                if (!bears(span)) continue;
                tops.put(cell, spans.top(span));
                ceilings[cell] = spans.ceiling(span);
                cell += columns;
            }
        }
    }

    private void linkTops() {
        int columns = tops.plan().columns();
        for (int cell = 0; cell < tops.size(); cell++) {
            if (!tops.has(cell)) continue;
            for (int side = 0; side < Grid.SIDES; side++) {
                for (int other = tops.column(cell) + tops.stride(side); other < tops.size(); other += columns) {
                    if (!tops.has(other) || !connects(cell, other)) continue;
                    tops.link(cell, side, other);
                    break;
                }
            }
        }
    }

    private boolean connects(int one, int other) {
        double room = Math.min(ceilings[one], ceilings[other]) - Math.max(tops.height(one), tops.height(other));
        return climb.joins(tops.height(one), tops.height(other)) && room >= body.height() - ROUNDING;
    }

    private BitSet findCramped() {
        var cramped = new BitSet(tops.size());
        double radius = body.radius() / body.cellSize();
        var flood = new Flood((int) radius + 2);
        for (int cell = 0; cell < tops.size(); cell++) {
            if (!tops.has(cell)) continue;
            for (int side = 0; side < Grid.SIDES; side++) {
                if (tops.beside(cell, side) != Grid.NONE) continue;
                int outline = obstacle(tops.column(cell) + tops.stride(side), tops.height(cell));
                int x = tops.x(cell) + Grid.towardsX(side);
                int z = tops.z(cell) + Grid.towardsZ(side);
                double minX = x + Spans.side(outline, 0);
                double minZ = z + Spans.side(outline, 1);
                double maxX = x + Spans.side(outline, 2);
                double maxZ = z + Spans.side(outline, 3);
                for (flood.start(tops, cell); flood.next(); ) {
                    if (Flood.squaredGap(flood.x() + 0.5, flood.z() + 0.5, minX, minZ, maxX, maxZ) >= radius * radius) {
                        continue;
                    }
                    cramped.set(flood.cell());
                    flood.spread(tops);
                }
            }
        }
        return cramped;
    }

    /** The outline of what keeps a body at this height out of a column. */
    private int obstacle(int column, float height) {
        int outline = Spans.NO_WALL;
        for (int span = spans.lowest(column); span != Spans.NONE; span = spans.above(span)) {
            if (climb.isBlocked(height, spans.bottom(span), spans.top(span))) {
                outline = Spans.join(outline, spans.outline(span));
            }
        }
        return outline == Spans.NO_WALL ? WHOLE_CELL : outline;
    }
}
