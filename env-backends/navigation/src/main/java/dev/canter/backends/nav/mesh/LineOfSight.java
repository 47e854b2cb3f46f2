package dev.canter.backends.nav.mesh;

import dev.canter.env.scene.Point;

/** Tests whether a mesh blocks the line segment between two points. */
public final class LineOfSight {
    private final Point from;
    private final Point direction;

    public LineOfSight(Point from, Point to) {
        this.from = from;
        direction = to.minus(from);
    }

    public boolean isBlockedBy(Bvh tree) {
        return isBlocked(tree, 0);
    }

    private boolean isBlocked(Bvh tree, int node) {
        if (!intersectsBox(tree, node)) return false;
        int child = tree.child(node);
        if (child > 0) return isBlocked(tree, child) || isBlocked(tree, child + 1);
        for (int index = tree.rangeStart(node); index < tree.rangeEnd(node); index++) {
            if (intersectsTriangle(tree.mesh(), tree.triangle(index))) return true;
        }
        return false;
    }

    /** The slab test: cuts the segment down to the part that is within the node's box on every axis. */
    private boolean intersectsBox(Bvh tree, int node) {
        double enter = 0;
        double leave = 1;
        for (int axis = 0; axis < 3; axis++) {
            double offset = tree.center(node, axis) - coordinate(from, axis);
            double half = tree.halfSize(node, axis);
            double along = coordinate(direction, axis);
            if (along == 0) {
                if (Math.abs(offset) > half) return false;
                continue;
            }
            enter = Math.max(enter, offset / along - half / Math.abs(along));
            leave = Math.min(leave, offset / along + half / Math.abs(along));
        }
        return enter <= leave;
    }

    /** Writes the segment as u a + v b + w c. It hits if no factor is negative and their sum is at least 1. */
    private boolean intersectsTriangle(Mesh mesh, int triangle) {
        Point a = corner(mesh, triangle, 0);
        Point b = corner(mesh, triangle, 1);
        Point c = corner(mesh, triangle, 2);
        double volume = a.dot(b.cross(c));
        double u = direction.dot(b.cross(c)) / volume;
        double v = a.dot(direction.cross(c)) / volume;
        double w = a.dot(b.cross(direction)) / volume;
        return volume != 0 && u >= 0 && v >= 0 && w >= 0 && u + v + w >= 1;
    }

    private Point corner(Mesh mesh, int triangle, int i) {
        return new Point(mesh.at(triangle, i, 0), mesh.at(triangle, i, 1), mesh.at(triangle, i, 2)).minus(from);
    }

    private static double coordinate(Point point, int axis) {
        return axis == 0 ? point.x() : axis == 1 ? point.y() : point.z();
    }
}
