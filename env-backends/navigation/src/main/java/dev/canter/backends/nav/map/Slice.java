package dev.canter.backends.nav.map;

import dev.canter.backends.nav.floor.Grid;
import dev.canter.backends.nav.floor.Plan;
import dev.canter.backends.nav.mesh.Box;
import dev.canter.common.internal.Trig;
import dev.canter.env.scene.Point;
import java.util.BitSet;

/** The floor near one height, and the part of it that has been seen. */
final class Slice {
    /** How far from that height a cell may be. Any more, and beds would pass for floor. */
    static final double THICKNESS = 0.4;

    private final Plan plan;
    private final double height;
    private final BitSet free = new BitSet();
    private final BitSet seen = new BitSet();
    private Box bounds = Box.EMPTY;

    Slice(Grid grid, double height) {
        this.height = height;
        plan = grid.plan();
        for (int z = 0; z < plan.depth(); z++) {
            for (int x = 0; x < plan.width(); x++) {

                if (grid.find(x, z, height, THICKNESS + 1e-3) == Grid.NONE) continue;
                free.set(z * plan.width() + x);
                bounds = bounds.join(
                        new Box(plan.worldX(x), 0, plan.worldZ(z), plan.worldX(x + 1), 0, plan.worldZ(z + 1)));
            }
        }
    }

    double height() {
        return height;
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

    /** Lifts the fog along rays that end at the floor's edge. */
    void reveal(Point from, double yaw, MapSettings settings) {
        if (Math.abs(from.y() - height) > THICKNESS) return;
        double pace = plan.cellSize() / 2;
        double angle = Math.toRadians(settings.fov());
        int rays = (int) Math.ceil(angle * settings.visibilityDist() / pace);
        for (int ray = 0; ray <= rays; ray++) {
            double heading = yaw + angle * ((double) ray / rays - 0.5);
            double alongX = -Trig.sin(heading);
            double alongZ = -Trig.cos(heading);
            for (double far = pace; far <= settings.visibilityDist(); far += pace) {
                int column = column(from.x() + far * alongX, from.z() + far * alongZ);
                if (column < 0 || !free.get(column)) break;
                seen.set(column);
            }
        }
    }

    private int column(double x, double z) {
        double across = plan.gridX(x);
        double down = plan.gridZ(z);
        boolean inside = across >= 0 && down >= 0 && across < plan.width() && down < plan.depth();
        return inside ? ((int) down) * plan.width() + (int) across : -1;
    }
}
