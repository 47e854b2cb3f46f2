package dev.canter.backends.nav.floor;

import dev.canter.backends.nav.mesh.Mesh;
import dev.canter.env.scene.Point;

/** Cuts triangles along the grid, and adds the pieces to the {@link Spans} of their columns. */
final class Slicer {
    /** About ten seconds of work. */
    private static final long MAX_PIECES = 200_000_000;

    /** In cells. A triangle that ends on a grid line, but for rounding, does not reach into the next column. */
    private static final double SLIVER = 2e-3;

    private static final double UPRIGHT = 0.5;

    private final Plan plan;
    private final Spans spans;
    private final double leastRise;
    private Polygon rest = new Polygon();
    private Polygon strip = new Polygon();
    private Polygon spare = new Polygon();
    private final Polygon piece = new Polygon();
    private boolean walkable;
    private boolean upright;

    /** A convex polygon whose x and z are in cells. Four cuts leave a triangle at most seven corners. */
    private static final class Polygon {
        final double[] points = new double[3 * 12];
        int count;

        void add(double x, double y, double z) {
            points[3 * count] = x;
            points[3 * count + 1] = y;
            points[3 * count++ + 2] = z;
        }

        double least(int axis) {
            double least = points[axis];
            for (int i = 1; i < count; i++) least = points[3 * i + axis] < least ? points[3 * i + axis] : least;
            return least;
        }

        double most(int axis) {
            double most = points[axis];
            for (int i = 1; i < count; i++) most = points[3 * i + axis] > most ? points[3 * i + axis] : most;
            return most;
        }

        void cut(int axis, double at, Polygon before, Polygon after) {
            before.count = 0;
            after.count = 0;
            for (int i = 0, j = 3 * (count - 1); i < 3 * count; j = i, i += 3) {
                double from = points[j + axis] - at;
                double to = points[i + axis] - at;
                if ((from < 0) != (to < 0)) {
                    double share = from / (from - to);
                    double x = points[j] + share * (points[i] - points[j]);
                    double y = points[j + 1] + share * (points[i + 1] - points[j + 1]);
                    double z = points[j + 2] + share * (points[i + 2] - points[j + 2]);
                    before.add(x, y, z);
                    after.add(x, y, z);
                }
                (to < 0 ? before : after).add(points[i], points[i + 1], points[i + 2]);
            }
        }
    }

    private Slicer(Plan plan, Body body) {
        this.plan = plan;
        spans = new Spans(plan.columns(), body.height());
        leastRise = leastRise(body);
    }

    /** The area of all faces that are level enough to walk on, as seen from above. */
    static double levelArea(Mesh mesh, Body body) {
        double leastRise = leastRise(body);
        double area = 0;
        for (int triangle = 0; triangle < mesh.triangles(); triangle++) {
            Point normal = edge(mesh, triangle, 1).cross(edge(mesh, triangle, 2));
            if (normal.unit().y() >= leastRise) area += normal.y() / 2;
        }
        return area;
    }

    private static double leastRise(Body body) {
        return StrictMath.cos(Math.toRadians(body.maxSlope())) - 1e-6;
    }

    static Spans slice(Mesh mesh, Plan plan, Body body) {
        double pieces = 0;
        for (int triangle = 0; triangle < mesh.triangles(); triangle++) {
            Point one = edge(mesh, triangle, 1).times(1 / plan.cellSize());
            Point other = edge(mesh, triangle, 2).times(1 / plan.cellSize());
            pieces += Math.abs(one.cross(other).y()) / 2
                    + Math.abs(one.x())
                    + Math.abs(one.z())
                    + Math.abs(other.x())
                    + Math.abs(other.z());
        }
        if (pieces > MAX_PIECES) throw Plan.tooLarge("has triangles that cover over " + MAX_PIECES + " cells");
        var slicer = new Slicer(plan, body);
        for (int triangle = 0; triangle < mesh.triangles(); triangle++) slicer.add(mesh, triangle);
        return slicer.spans;
    }

    private static Point edge(Mesh mesh, int triangle, int corner) {
        return new Point(
                mesh.at(triangle, corner, 0) - mesh.at(triangle, 0, 0),
                mesh.at(triangle, corner, 1) - mesh.at(triangle, 0, 1),
                mesh.at(triangle, corner, 2) - mesh.at(triangle, 0, 2));
    }

    private void add(Mesh mesh, int triangle) {
        double rise =
                edge(mesh, triangle, 1).cross(edge(mesh, triangle, 2)).unit().y();
        if (Double.isNaN(rise)) return;
        walkable = rise >= leastRise;
        upright = !walkable && Math.abs(rise) < UPRIGHT;
        rest.count = 0;
        for (int corner = 0; corner < 3; corner++) {
            rest.add(
                    plan.gridX(mesh.at(triangle, corner, 0)),
                    mesh.at(triangle, corner, 1),
                    plan.gridZ(mesh.at(triangle, corner, 2)));
        }
        int first = (int) (rest.least(2) + SLIVER);
        int last = Math.max(first, (int) (rest.most(2) - SLIVER));
        for (int z = first; z <= last && rest.count > 0; z++) {
            rest.cut(2, z == last ? Double.MAX_VALUE : z + 1, strip, spare);
            Polygon remainder = spare;
            spare = rest;
            rest = remainder;
            if (strip.count > 0) addStrip(z);
        }
    }

    private void addStrip(int z) {
        int first = (int) (strip.least(0) + SLIVER);
        int last = Math.max(first, (int) (strip.most(0) - SLIVER));
        float level = (float) strip.least(1);
        if (!upright && level == (float) strip.most(1)) {
            float tread = walkable ? level : Spans.NO_TREAD;
            for (int x = first; x <= last; x++) spans.add(z * plan.width() + x, level, level, tread, Spans.NO_WALL);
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
        float top = (float) piece.most(1);
        int outline = upright
                ? Spans.outline(piece.least(0) - x, piece.least(2) - z, piece.most(0) - x, piece.most(2) - z)
                : Spans.NO_WALL;
        spans.add(z * plan.width() + x, (float) piece.least(1), top, walkable ? top : Spans.NO_TREAD, outline);
    }
}
