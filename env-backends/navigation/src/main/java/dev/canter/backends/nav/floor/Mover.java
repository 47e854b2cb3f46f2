package dev.canter.backends.nav.floor;

/** Moves spots over floors. One thread may use it. */
public final class Mover {
    private final Tracer tracer = new Tracer();
    private final Flood flood;

    /** For moves and clearances of up to {@code reach} metres. */
    public Mover(Body body, double reach) {
        flood = new Flood((int) Math.ceil(reach / body.cellSize()) + 2);
    }

    /** A blocked move slides to the point nearest its aim that it can reach, or without sliding ends at the contact. */
    public void move(Floor floor, Spot spot, double byX, double byZ, boolean slides) {
        Grid grid = floor.grid();
        if (tracer.follow(grid, spot, spot.x + byX, spot.z + byZ)) {
            spot.settle(grid, tracer.cell(), spot.x + byX, spot.z + byZ);
        } else if (slides) {
            slide(grid, spot, byX, byZ);
        } else {
            double share = Math.max(0, tracer.share() - Floor.INSET / Math.sqrt(byX * byX + byZ * byZ));
            if (share > 0) spot.settle(grid, tracer.cell(), spot.x + share * byX, spot.z + share * byZ);
        }
    }

    /** The distance to the nearest edge of the walkable surface, or {@code limit} if that is less. */
    public double clearance(Floor floor, Spot spot, double limit) {
        Grid grid = floor.grid();
        double x = grid.plan().gridX(spot.x);
        double z = grid.plan().gridZ(spot.z);
        double cells = limit / grid.plan().cellSize();
        double least = cells * cells;
        for (flood.start(grid, spot.cell); flood.next(); ) {
            if (Flood.squaredGap(x, z, flood.x(), flood.z(), flood.x() + 1, flood.z() + 1) >= least) continue;
            flood.spread(grid);
            for (int side = 0; side < Grid.SIDES; side++) {
                if (grid.beside(flood.cell(), side) != Grid.NONE) continue;
                int blockedX = flood.x() + Grid.towardsX(side);
                int blockedZ = flood.z() + Grid.towardsZ(side);
                least = Math.min(least, Flood.squaredGap(x, z, blockedX, blockedZ, blockedX + 1, blockedZ + 1));
            }
        }
        return Math.min(limit, Math.sqrt(least) * grid.plan().cellSize());
    }

    /** Searches the circle that has the move for its diameter, in which every slide along a straight wall ends. */
    private void slide(Grid grid, Spot spot, double byX, double byZ) {
        Plan plan = grid.plan();
        double aimX = spot.x + byX;
        double aimZ = spot.z + byZ;
        double middleX = plan.gridX(spot.x + byX / 2);
        double middleZ = plan.gridZ(spot.z + byZ / 2);
        double step = byX * byX + byZ * byZ;
        double circle = step / (4 * plan.cellSize() * plan.cellSize()) + 1e-9;
        double least = step;
        int best = Grid.NONE;
        for (flood.start(grid, spot.cell); flood.next(); ) {
            if (Flood.squaredGap(middleX, middleZ, flood.x(), flood.z(), flood.x() + 1, flood.z() + 1) > circle) {
                continue;
            }
            flood.spread(grid);
            double x = Spot.within(aimX, plan.worldX(flood.x()), plan.cellSize());
            double z = Spot.within(aimZ, plan.worldZ(flood.z()), plan.cellSize());
            double gap = (x - aimX) * (x - aimX) + (z - aimZ) * (z - aimZ);
            if (gap < least && (x - spot.x) * (x - spot.x) + (z - spot.z) * (z - spot.z) <= step + 1e-9) {
                least = gap;
                best = flood.cell();
            }
        }
        if (best != Grid.NONE) spot.settle(grid, best, aimX, aimZ);
    }
}
