package dev.canter.backends.nav.floor;

import dev.canter.backends.nav.mesh.Mesh;
import dev.canter.env.scene.Point;

/**
 * Turns a mesh into a {@link HeightField}: cuts each triangle along the grid lines, and adds the pieces to their
 * columns.
 */
final class Voxelizer {
    /** Cutting this many pieces takes about ten seconds. */
    private static final long MAX_PIECES = 200_000_000;

    /** A triangle that crosses a grid line by less than this many cells, as by rounding, counts as ending on it. */
    private static final double SLIVER = 2e-3;

    /** A face counts as a wall if the y of its unit normal is nearer to 0 than this. */
    private static final double WALL_NORMAL_Y = 0.5;

    private final GroundGrid ground;
    private final HeightField spans;
    private final double minNormalY;
    /** The part of the current triangle that has not been cut off yet. The other polygons are reused buffers too. */
    private Polygon rest = new Polygon();

    private Polygon strip = new Polygon();
    private Polygon spare = new Polygon();
    private final Polygon piece = new Polygon();
    private boolean walkable;
    private boolean wall;

    /** A convex polygon whose x and z are in cells. Four cuts leave a triangle at most seven corners. */
    private static final class Polygon {
        final double[] points = new double[3 * 12];
        int count;

        void add(double x, double y, double z) {
            points[3 * count] = x;
            points[3 * count + 1] = y;
            points[3 * count++ + 2] = z;
        }

        double min(int axis) {
            double min = points[axis];
            for (int i = 1; i < count; i++) min = points[3 * i + axis] < min ? points[3 * i + axis] : min;
            return min;
        }

        double max(int axis) {
            double max = points[axis];
            for (int i = 1; i < count; i++) max = points[3 * i + axis] > max ? points[3 * i + axis] : max;
            return max;
        }

        /** Splits this polygon where its coordinate on an axis equals {@code at}. */
        void cut(int axis, double at, Polygon before, Polygon after) {
            before.count = 0;
            after.count = 0;
            for (int i = 0, j = 3 * (count - 1); i < 3 * count; j = i, i += 3) {
                double from = points[j + axis] - at;
                double to = points[i + axis] - at;
                if ((from < 0) != (to < 0)) {
                    double fraction = from / (from - to);
                    double x = points[j] + fraction * (points[i] - points[j]);
                    double y = points[j + 1] + fraction * (points[i + 1] - points[j + 1]);
                    double z = points[j + 2] + fraction * (points[i + 2] - points[j + 2]);
                    before.add(x, y, z);
                    after.add(x, y, z);
                }
                (to < 0 ? before : after).add(points[i], points[i + 1], points[i + 2]);
            }
        }
    }

    private Voxelizer(GroundGrid ground, AgentBody body) {
        this.ground = ground;
        spans = new HeightField(ground.columns(), body.height());
        minNormalY = minNormalY(body);
    }

    /** The area, as seen from above, of all faces that are level enough to walk on. */
    static double levelArea(Mesh mesh, AgentBody body) {
        double minNormalY = minNormalY(body);
        double area = 0;
        for (int triangle = 0; triangle < mesh.triangles(); triangle++) {
            Point normal = normal(mesh, triangle);
            if (normal.unit().y() >= minNormalY) area += normal.y() / 2;
        }
        return area;
    }

    /** The smallest y of the unit normal of a walkable face. */
    private static double minNormalY(AgentBody body) {
        return StrictMath.cos(Math.toRadians(body.maxSlope())) - 1e-6;
    }

    static HeightField voxelize(Mesh mesh, GroundGrid ground, AgentBody body) {
        // Estimate the work first, from areas and edge lengths, so that a scene in the wrong units is refused at once.
        double pieces = 0;
        for (int triangle = 0; triangle < mesh.triangles(); triangle++) {
            Point one = edge(mesh, triangle, 1).times(1 / ground.cellSize());
            Point other = edge(mesh, triangle, 2).times(1 / ground.cellSize());
            pieces += Math.abs(one.cross(other).y()) / 2
                    + Math.abs(one.x())
                    + Math.abs(one.z())
                    + Math.abs(other.x())
                    + Math.abs(other.z());
        }
        if (pieces > MAX_PIECES) throw GroundGrid.tooLarge("has triangles that cover over " + MAX_PIECES + " cells");
        var voxelizer = new Voxelizer(ground, body);
        for (int triangle = 0; triangle < mesh.triangles(); triangle++) voxelizer.add(mesh, triangle);
        return voxelizer.spans;
    }

    private static Point edge(Mesh mesh, int triangle, int to) {
        return new Point(mesh.edge(triangle, to, 0), mesh.edge(triangle, to, 1), mesh.edge(triangle, to, 2));
    }

    private static Point normal(Mesh mesh, int triangle) {
        return edge(mesh, triangle, 1).cross(edge(mesh, triangle, 2));
    }

    private void add(Mesh mesh, int triangle) {
        double normalY = normal(mesh, triangle).unit().y();
        if (Double.isNaN(normalY)) return;
        walkable = normalY >= minNormalY;
        wall = !walkable && Math.abs(normalY) < WALL_NORMAL_Y;
        rest.count = 0;
        for (int corner = 0; corner < 3; corner++) {
            rest.add(
                    ground.gridX(mesh.at(triangle, corner, 0)),
                    mesh.at(triangle, corner, 1),
                    ground.gridZ(mesh.at(triangle, corner, 2)));
        }
        int first = (int) (rest.min(2) + SLIVER);
        int last = Math.max(first, (int) (rest.max(2) - SLIVER));
        for (int z = first; z <= last && rest.count > 0; z++) {
            rest.cut(2, z == last ? Double.MAX_VALUE : z + 1, strip, spare);
            Polygon remainder = spare;
            spare = rest;
            rest = remainder;
            if (strip.count > 0) addStrip(z);
        }
    }

    /** Cuts the part of a triangle that lies in one row of the grid into its columns. */
    private void addStrip(int z) {
        int first = (int) (strip.min(0) + SLIVER);
        int last = Math.max(first, (int) (strip.max(0) - SLIVER));
        float level = (float) strip.min(1);
        if (!wall && level == (float) strip.max(1)) {
            // A horizontal strip has the same height in every column, so it need not be cut.
            float walkableTop = walkable ? level : HeightField.NOT_WALKABLE;
            for (int x = first; x <= last; x++) {
                spans.add(z * ground.width() + x, level, level, walkableTop, HeightField.NO_WALL);
            }
            return;
        }
        for (int x = first; x <= last && strip.count > 0; x++) {
            strip.cut(0, x == last ? Double.MAX_VALUE : x + 1, piece, spare);
            Polygon remainder = spare;
            spare = strip;
            strip = remainder;
            if (piece.count > 0) addPiece(x, z);
        }
    }

    private void addPiece(int x, int z) {
        float top = (float) piece.max(1);
        float walkableTop = walkable ? top : HeightField.NOT_WALKABLE;
        int outline = wall
                ? HeightField.outline(piece.min(0) - x, piece.min(2) - z, piece.max(0) - x, piece.max(2) - z)
                : HeightField.NO_WALL;
        spans.add(z * ground.width() + x, (float) piece.min(1), top, walkableTop, outline);
    }
}
