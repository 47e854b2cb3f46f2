package dev.canter.backends.nav.mesh;

import dev.canter.env.scene.Point;

/** The segment from one point to another, as a test of whether a mesh lies between them. */
public final class Sightline {
    private final double[] from;
    private final double[] along;

    public Sightline(Point from, Point to) {
        this.from = new double[] {from.x(), from.y(), from.z()};
        along = new double[] {to.x() - from.x(), to.y() - from.y(), to.z() - from.z()};
    }

    public boolean isBlockedBy(BoxTree tree) {
        return isBlocked(tree, 0);
    }

    private boolean isBlocked(BoxTree tree, int node) {
        if (!meetsBox(tree, node)) return false;
        int child = tree.child(node);
        if (child > 0) return isBlocked(tree, child) || isBlocked(tree, child + 1);
        for (int place = tree.firstPlace(node); place < tree.endPlace(node); place++) {
            if (meetsTriangle(tree.mesh(), tree.triangle(place))) return true;
        }
        return false;
    }

    private boolean meetsBox(BoxTree tree, int node) {
        double enter = 0;
        double leave = 1;
        for (int axis = 0; axis < 3; axis++) {
            double offset = tree.center(node, axis) - from[axis];
            double half = tree.halfSize(node, axis);
            if (along[axis] == 0) {
                if (Math.abs(offset) > half) return false;
                continue;
            }
            double middle = offset / along[axis];
            double reach = half / Math.abs(along[axis]);
            enter = Math.max(enter, middle - reach);
            leave = Math.min(leave, middle + reach);
        }
        return enter <= leave;
    }

    private boolean meetsTriangle(Mesh mesh, int triangle) {
        double[] a = corner(mesh, triangle, 0);
        double[] b = corner(mesh, triangle, 1);
        double[] c = corner(mesh, triangle, 2);
        double volume = volume(a, b, c);
        double u = volume(along, b, c) / volume;
        double v = volume(a, along, c) / volume;
        double w = volume(a, b, along) / volume;
        return volume != 0 && u >= 0 && v >= 0 && w >= 0 && u + v + w >= 1;
    }

    private double[] corner(Mesh mesh, int triangle, int corner) {
        return new double[] {
            mesh.at(triangle, corner, 0) - from[0],
            mesh.at(triangle, corner, 1) - from[1],
            mesh.at(triangle, corner, 2) - from[2]
        };
    }

    private static double volume(double[] a, double[] b, double[] c) {
        return a[0] * (b[1] * c[2] - b[2] * c[1])
                + a[1] * (b[2] * c[0] - b[0] * c[2])
                + a[2] * (b[0] * c[1] - b[1] * c[0]);
    }
}
