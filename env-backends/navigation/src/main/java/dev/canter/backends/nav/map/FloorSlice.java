package dev.canter.backends.nav.map;

import dev.canter.backends.nav.floor.CellGrid;
import dev.canter.backends.nav.floor.GroundGrid;
import dev.canter.backends.nav.mesh.Box;
import dev.canter.env.math.Trig;
import dev.canter.env.scene.Point;
import java.util.BitSet;

/**
 * The cells of a floor that are near one height, and those of them that the agent has seen. The map shows one slice.
 */
final class FloorSlice {
    /** How far from the slice's height a cell may be. With more, the tops of beds would be shown as floor. */
    static final double THICKNESS = 0.4;

    private final GroundGrid ground;
    final double height;
    private final BitSet free = new BitSet();
    private final BitSet seen = new BitSet();
    private Box bounds = Box.EMPTY;

    FloorSlice(CellGrid grid, double height) {
        this.height = height;
        ground = grid.ground();
        for (int z = 0; z < ground.depth(); z++) {
            for (int x = 0; x < ground.width(); x++) {

                if (grid.find(x, z, height, THICKNESS + 1e-3) == CellGrid.NONE) continue;
                free.set(z * ground.width() + x);
                var cell =
                        new Box(ground.worldX(x), 0, ground.worldZ(z), ground.worldX(x + 1), 0, ground.worldZ(z + 1));
                bounds = bounds.join(cell);
            }
        }
    }

    Box bounds() {
        return bounds;
    }

    boolean isFree(double x, double z) {
        int column = column(x, z);
        return column >= 0 && free.get(column);
    }

    boolean isSeen(double x, double z) {
        int column = column(x, z);
        return column >= 0 && seen.get(column);
    }

    /** Marks cells as seen, along a fan of rays that each end at the edge of the floor. */
    void reveal(Point from, double yaw, MapSettings settings) {
        if (Math.abs(from.y() - height) > THICKNESS) return;
        double spacing = ground.cellSize() / 2;
        double angle = Math.toRadians(settings.fov());
        int rays = (int) Math.ceil(angle * settings.visibilityDist() / spacing);
        for (int ray = 0; ray <= rays; ray++) {
            double heading = yaw + angle * ((double) ray / rays - 0.5);
            double alongX = -Trig.sin(heading);
            double alongZ = -Trig.cos(heading);
            for (double range = spacing; range <= settings.visibilityDist(); range += spacing) {
                int column = column(from.x() + range * alongX, from.z() + range * alongZ);
                if (column < 0 || !free.get(column)) break;
                seen.set(column);
            }
        }
    }

    /** The column of the ground under a point, or -1 outside the grid. */
    private int column(double x, double z) {
        double gridX = ground.gridX(x);
        double gridZ = ground.gridZ(z);
        boolean inside = gridX >= 0 && gridZ >= 0 && gridX < ground.width() && gridZ < ground.depth();
        return inside ? ((int) gridZ) * ground.width() + (int) gridX : -1;
    }
}
