package dev.canter.backends.nav.floor;

/** Follows straight lines from cell to cell. One thread may use it. */
final class Tracer {
    /** A slope is measured between points about a step apart, so that stairs count as a ramp. In metres. */
    private static final double PACE = 0.25;

    private int cell;
    private double share;
    private double length;

    /** The length of the straight walk between two spots, or infinity if something is in its way. */
    double walk(Grid grid, Spot from, Spot to, boolean level) {
        if (!follow(grid, from, to.x, to.z, to.cell, !level) || cell != to.cell) return Double.POSITIVE_INFINITY;
        return level ? from.distanceTo(to) : length;
    }

    /** Whether the line arrives. If not, it ends in {@link #cell()} after {@link #share()} of its length. */
    boolean follow(Grid grid, Spot from, double toX, double toZ) {
        return follow(grid, from, toX, toZ, Grid.NONE, false);
    }

    int cell() {
        return cell;
    }

    double share() {
        return share;
    }

    private boolean follow(Grid grid, Spot from, double toX, double toZ, int toCell, boolean measures) {
        Plan plan = grid.plan();
        double startX = plan.gridX(from.x);
        double startZ = plan.gridZ(from.z);
        double endX = plan.gridX(toX);
        double endZ = plan.gridZ(toZ);
        int cellX = grid.x(from.cell);
        int cellZ = grid.z(from.cell);
        // Counting the crossings keeps rounding from ending the line in a neighbouring cell.
        int acrossX = (toCell == Grid.NONE ? (int) Math.floor(endX) : grid.x(toCell)) - cellX;
        int acrossZ = (toCell == Grid.NONE ? (int) Math.floor(endZ) : grid.z(toCell)) - cellZ;
        int sideX = acrossX > 0 ? Grid.EAST : Grid.WEST;
        int sideZ = acrossZ > 0 ? Grid.SOUTH : Grid.NORTH;
        double eachX = 1 / (Math.abs(endX - startX) + 1e-30);
        double eachZ = 1 / (Math.abs(endZ - startZ) + 1e-30);
        double nextX = Math.abs(acrossX > 0 ? cellX + 1 - startX : startX - cellX) * eachX;
        double nextZ = Math.abs(acrossZ > 0 ? cellZ + 1 - startZ : startZ - cellZ) * eachZ;
        int leftX = Math.abs(acrossX);
        int leftZ = Math.abs(acrossZ);

        double flat = measures ? from.distanceTo(toX, from.y, toZ) : 0;
        double pace = PACE / flat;
        double paced = 0;
        double height = from.y;
        int at = from.cell;
        length = 0;
        while (leftX + leftZ > 0) {
            boolean alongX = leftZ == 0 || (leftX > 0 && nextX < nextZ);
            double crossing = alongX ? nextX : nextZ;
            int next = grid.beside(at, alongX ? sideX : sideZ);
            if (next == Grid.NONE) {
                cell = at;
                share = Math.min(crossing, 1);
                return false;
            }
            while (measures && paced + pace < Math.min(crossing, 1)) {
                paced += pace;
                length += hypot(PACE, grid.height(at) - height);
                height = grid.height(at);
            }
            at = next;
            if (alongX) {
                nextX += eachX;
                leftX--;
            } else {
                nextZ += eachZ;
                leftZ--;
            }
        }
        cell = at;
        share = 1;
        if (measures) length += hypot((1 - paced) * flat, grid.height(at) - height);
        return true;
    }

    private static double hypot(double run, double rise) {
        return Math.sqrt(run * run + rise * rise);
    }
}
