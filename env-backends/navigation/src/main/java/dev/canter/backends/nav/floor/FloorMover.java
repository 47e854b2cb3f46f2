package dev.canter.backends.nav.floor;

/** Moves a position over a floor, with collisions, and measures its clearance. Not thread-safe. */
public final class FloorMover {
    private final LineTracer tracer = new LineTracer();
    private final FloodFill flood;

    /** Supports moves and clearances of up to {@code reach} metres. */
    public FloorMover(AgentBody body, double reach) {
        flood = new FloodFill((int) Math.ceil(reach / body.cellSize()) + 2);
    }

    /** A blocked move slides to the reachable point nearest its target, or without sliding ends at the contact. */
    public void move(Floor floor, FloorPoint position, double dx, double dz, boolean slides) {
        CellGrid grid = floor.grid();
        if (tracer.follow(grid, position, position.x + dx, position.z + dz)) {
            position.moveInto(grid, tracer.cell(), position.x + dx, position.z + dz);
        } else if (slides) {
            slide(grid, position, dx, dz);
        } else {
            double fraction = Math.max(0, tracer.fraction() - FloorPoint.EDGE_INSET / Math.sqrt(dx * dx + dz * dz));
            if (fraction > 0) {
                position.moveInto(grid, tracer.cell(), position.x + fraction * dx, position.z + fraction * dz);
            }
        }
    }

    /** The distance to the nearest edge of the walkable surface, or {@code limit} if that is less. */
    public double clearance(Floor floor, FloorPoint position, double limit) {
        CellGrid grid = floor.grid();
        double x = grid.ground().gridX(position.x);
        double z = grid.ground().gridZ(position.z);
        double cells = limit / grid.ground().cellSize();
        double bestSquared = cells * cells;
        for (flood.start(grid, position.cell); flood.next(); ) {
            if (FloodFill.squaredDistanceToCell(x, z, flood.x(), flood.z()) >= bestSquared) continue;
            flood.spread(grid);
            for (int side = 0; side < CellGrid.SIDES; side++) {
                if (grid.neighbour(flood.cell(), side) != CellGrid.NONE) continue;
                int blockedX = flood.x() + CellGrid.stepX(side);
                int blockedZ = flood.z() + CellGrid.stepZ(side);
                bestSquared = Math.min(bestSquared, FloodFill.squaredDistanceToCell(x, z, blockedX, blockedZ));
            }
        }
        return Math.min(limit, Math.sqrt(bestSquared) * grid.ground().cellSize());
    }

    /** Searches the circle whose diameter is the move, because every slide along a straight wall ends in it. */
    private void slide(CellGrid grid, FloorPoint position, double dx, double dz) {
        GroundGrid ground = grid.ground();
        double targetX = position.x + dx;
        double targetZ = position.z + dz;
        double centerX = ground.gridX(position.x + dx / 2);
        double centerZ = ground.gridZ(position.z + dz / 2);
        double moveSquared = dx * dx + dz * dz;
        double radiusSquared = moveSquared / (4 * ground.cellSize() * ground.cellSize()) + 1e-9;
        double bestSquared = moveSquared;
        int best = CellGrid.NONE;
        for (flood.start(grid, position.cell); flood.next(); ) {
            if (FloodFill.squaredDistanceToCell(centerX, centerZ, flood.x(), flood.z()) > radiusSquared) continue;
            flood.spread(grid);
            double x = FloorPoint.clampToCell(targetX, ground.worldX(flood.x()), ground.cellSize());
            double z = FloorPoint.clampToCell(targetZ, ground.worldZ(flood.z()), ground.cellSize());
            double missSquared = (x - targetX) * (x - targetX) + (z - targetZ) * (z - targetZ);
            double travelSquared = (x - position.x) * (x - position.x) + (z - position.z) * (z - position.z);
            if (missSquared < bestSquared && travelSquared <= moveSquared + 1e-9) {
                bestSquared = missSquared;
                best = flood.cell();
            }
        }
        if (best != CellGrid.NONE) position.moveInto(grid, best, targetX, targetZ);
    }
}
