package dev.canter.backends.nav.floor;

/** Follows a straight line through linked cells, to find whether the agent can walk it. Not thread-safe. */
final class LineTracer {
    /** Heights are sampled this many metres apart, about one step, so that stairs measure like a ramp. */
    private static final double SAMPLE_SPACING = 0.25;

    private int cell;
    private double fraction;
    private double length;

    /** The length of the straight walk, or infinity if it is blocked. If {@code level}, heights are not sampled. */
    double walkLength(CellGrid grid, FloorPoint from, FloorPoint to, boolean level) {
        if (!follow(grid, from, to.x, to.z, to.cell, !level) || cell != to.cell) return Double.POSITIVE_INFINITY;
        return level ? from.distanceTo(to) : length;
    }

    /** Whether the line reaches its end. It stops in {@link #cell()}, after {@link #fraction()} of its length. */
    boolean follow(CellGrid grid, FloorPoint from, double toX, double toZ) {
        return follow(grid, from, toX, toZ, CellGrid.NONE, false);
    }

    int cell() {
        return cell;
    }

    double fraction() {
        return fraction;
    }

    private boolean follow(CellGrid grid, FloorPoint from, double toX, double toZ, int toCell, boolean measures) {
        GroundGrid ground = grid.ground();
        double startX = ground.gridX(from.x);
        double startZ = ground.gridZ(from.z);
        double endX = ground.gridX(toX);
        double endZ = ground.gridZ(toZ);
        int cellX = grid.x(from.cell);
        int cellZ = grid.z(from.cell);
        // Counting the crossings keeps rounding from ending the line in a neighbouring cell.
        int cellsX = (toCell == CellGrid.NONE ? (int) Math.floor(endX) : grid.x(toCell)) - cellX;
        int cellsZ = (toCell == CellGrid.NONE ? (int) Math.floor(endZ) : grid.z(toCell)) - cellZ;
        int sideX = cellsX > 0 ? CellGrid.EAST : CellGrid.WEST;
        int sideZ = cellsZ > 0 ? CellGrid.SOUTH : CellGrid.NORTH;
        // As fractions of the line: the distance between crossings on each axis, and the next crossing on each.
        double deltaX = 1 / (Math.abs(endX - startX) + 1e-30);
        double deltaZ = 1 / (Math.abs(endZ - startZ) + 1e-30);
        double nextX = Math.abs(cellsX > 0 ? cellX + 1 - startX : startX - cellX) * deltaX;
        double nextZ = Math.abs(cellsZ > 0 ? cellZ + 1 - startZ : startZ - cellZ) * deltaZ;
        int remainingX = Math.abs(cellsX);
        int remainingZ = Math.abs(cellsZ);

        double horizontal = measures ? from.distanceTo(toX, from.y, toZ) : 0;
        double sampleStep = SAMPLE_SPACING / horizontal;
        double sampled = 0;
        double height = from.y;
        int at = from.cell;
        length = 0;
        while (remainingX + remainingZ > 0) {
            boolean alongX = remainingZ == 0 || (remainingX > 0 && nextX < nextZ);
            double crossing = alongX ? nextX : nextZ;
            int next = grid.neighbour(at, alongX ? sideX : sideZ);
            if (next == CellGrid.NONE) {
                cell = at;
                fraction = Math.min(crossing, 1);
                return false;
            }
            while (measures && sampled + sampleStep < Math.min(crossing, 1)) {
                sampled += sampleStep;
                length += hypot(SAMPLE_SPACING, grid.height(at) - height);
                height = grid.height(at);
            }
            at = next;
            if (alongX) {
                nextX += deltaX;
                remainingX--;
            } else {
                nextZ += deltaZ;
                remainingZ--;
            }
        }
        cell = at;
        fraction = 1;
        if (measures) length += hypot((1 - sampled) * horizontal, grid.height(at) - height);
        return true;
    }

    private static double hypot(double run, double rise) {
        return Math.sqrt(run * run + rise * rise);
    }
}
