package dev.canter.backends.nav.floor;

import dev.canter.backends.nav.mesh.Mesh;
import java.util.Arrays;

/** Tests whether a point is inside a solid of a mesh. The floor often continues under a thick wall or a block. */
final class PointInSolid {
    private static final int DOWN = 3;

    private PointInSolid() {}

    /**
     * True if each of five rays, upwards and to the four sides, leaves solids more often than it enters them. Requiring
     * all five keeps a single face, or a hole in a scan, from deciding. A solid may lack a bottom, so no ray goes down.
     */
    static boolean test(Mesh mesh, double... point) {
        // Exits minus entries of the rays along +x, -x, +y, -y, +z and -z.
        int[] exits = new int[6];
        for (int triangle = 0; triangle < mesh.triangles(); triangle++) {
            for (int axis = 0; axis < 3; axis++) countCrossing(mesh, triangle, point, axis, exits);
        }
        exits[DOWN] = 1;
        return Arrays.stream(exits).allMatch(count -> count > 0);
    }

    /** Updates {@code exits} if the line through the point along an axis crosses the triangle. */
    private static void countCrossing(Mesh mesh, int triangle, double[] point, int axis, int[] exits) {
        int u = (axis + 1) % 3;
        int v = (axis + 2) % 3;
        int facing = 0;
        double ahead = 0;
        for (int corner = 0; corner < 3; corner++) {
            int from = (corner + 1) % 3;
            int to = (corner + 2) % 3;
            // The corner's barycentric weight, with the sign of the normal along the axis.
            double weight = (mesh.at(triangle, from, u) - point[u]) * (mesh.at(triangle, to, v) - point[v])
                    - (mesh.at(triangle, from, v) - point[v]) * (mesh.at(triangle, to, u) - point[u]);
            if (weight == 0 || weight * facing < 0) return;
            facing = weight > 0 ? 1 : -1;
            ahead += Math.abs(weight) * (mesh.at(triangle, corner, axis) - point[axis]);
        }
        if (ahead > 0) {
            exits[2 * axis] += facing;
        } else {
            exits[2 * axis + 1] -= facing;
        }
    }
}
