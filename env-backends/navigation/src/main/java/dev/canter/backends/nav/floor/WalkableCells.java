package dev.canter.backends.nav.floor;

import dev.canter.backends.nav.mesh.Mesh;
import java.util.BitSet;

/**
 * Finds the cells in which the agent's axis can stand: tops of spans with headroom and a gentle slope, whose centres
 * are at least the agent's radius from walls and ledges. Distances are to a wall's outline within its cell.
 */
final class WalkableCells {
    private static final double ROUNDING = 1e-4;
    private static final int WHOLE_CELL = HeightField.outline(0, 0, 1, 1);

    final AgentBody body;
    final ClimbRule climb;
    final HeightField spans;
    private final CellGrid tops;
    private final float[] ceilings;

    WalkableCells(Mesh mesh, AgentBody body) {
        this.body = body;
        climb = new ClimbRule(body, mesh.bounds().minY());
        GroundGrid ground = GroundGrid.around(mesh.bounds(), body.cellSize());
        spans = Voxelizer.voxelize(mesh, ground, body);
        int layers = 1;
        for (int column = 0; column < ground.columns(); column++) {
            int count = 0;
            for (int span = spans.lowest(column); span != HeightField.NONE; span = spans.above(span)) {
                if (canStandOn(span)) count++;
            }
            layers = Math.max(layers, count);
        }
        tops = new CellGrid(ground, layers);
        ceilings = new float[tops.size()];
        placeTops();
        linkTops();
    }

    CellGrid find() {
        BitSet tooClose = findTooClose();
        return tops.filter(cell -> !tooClose.get(cell));
    }

    /** Whether a span's top is walkable, or is a low thing on a walkable face, such as a sill. */
    private boolean canStandOn(int span) {
        return climb.canStep(spans.top(span), spans.walkableTop(span));
    }

    private void placeTops() {
        int columns = tops.ground().columns();
        for (int column = 0; column < columns; column++) {
            int cell = column;
            for (int span = spans.lowest(column); span != HeightField.NONE; span = spans.above(span)) {
                if (!canStandOn(span)) continue;
                tops.put(cell, spans.top(span));
                ceilings[cell] = spans.ceiling(span);
                cell += columns;
            }
        }
    }

    private void linkTops() {
        int columns = tops.ground().columns();
        for (int cell = 0; cell < tops.size(); cell++) {
            if (!tops.has(cell)) continue;
            for (int side = 0; side < CellGrid.SIDES; side++) {
                for (int other = tops.column(cell) + tops.stride(side); other < tops.size(); other += columns) {
                    if (!tops.has(other) || !connects(cell, other)) continue;
                    tops.link(cell, side, other);
                    break;
                }
            }
        }
    }

    private boolean connects(int one, int other) {
        double headroom = Math.min(ceilings[one], ceilings[other]) - Math.max(tops.height(one), tops.height(other));
        return climb.canStep(tops.height(one), tops.height(other)) && headroom >= body.height() - ROUNDING;
    }

    /** Marks the cells that are less than the agent's radius from the obstacle behind any missing link. */
    private BitSet findTooClose() {
        var tooClose = new BitSet(tops.size());
        double radius = body.radius() / body.cellSize();
        var flood = new FloodFill((int) radius + 2);
        for (int cell = 0; cell < tops.size(); cell++) {
            if (!tops.has(cell)) continue;
            for (int side = 0; side < CellGrid.SIDES; side++) {
                if (tops.neighbour(cell, side) != CellGrid.NONE) continue;
                int outline = obstacleOutline(tops.column(cell) + tops.stride(side), tops.height(cell));
                int x = tops.x(cell) + CellGrid.stepX(side);
                int z = tops.z(cell) + CellGrid.stepZ(side);
                double minX = x + HeightField.outlineSide(outline, 0);
                double minZ = z + HeightField.outlineSide(outline, 1);
                double maxX = x + HeightField.outlineSide(outline, 2);
                double maxZ = z + HeightField.outlineSide(outline, 3);
                for (flood.start(tops, cell); flood.next(); ) {
                    double squared =
                            FloodFill.squaredDistance(flood.x() + 0.5, flood.z() + 0.5, minX, minZ, maxX, maxZ);
                    if (squared >= radius * radius) continue;
                    tooClose.set(flood.cell());
                    flood.spread(tops);
                }
            }
        }
        return tooClose;
    }

    /** The outline of whatever keeps an agent at this height out of a column. For a ledge it is the whole cell. */
    private int obstacleOutline(int column, float height) {
        int outline = HeightField.NO_WALL;
        for (int span = spans.lowest(column); span != HeightField.NONE; span = spans.above(span)) {
            if (climb.isBlocked(height, spans.bottom(span), spans.top(span))) {
                outline = HeightField.join(outline, spans.outline(span));
            }
        }
        return outline == HeightField.NO_WALL ? WHOLE_CELL : outline;
    }
}
