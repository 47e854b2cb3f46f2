package dev.canter.backends.nav.gltf;

import dev.canter.env.scene.Point;

/** Where the three axes and the origin of a node lie. */
record Transform(Point x, Point y, Point z, Point origin) {
    static Transform of(Entry node) {
        if (node.has("matrix")) {
            double[] m = node.numbers("matrix", new double[16]);
            return new Transform(point(m, 0), point(m, 4), point(m, 8), point(m, 12));
        }
        double[] turn = node.numbers("rotation", 0, 0, 0, 1);
        double[] scale = node.numbers("scale", 1, 1, 1);
        return new Transform(
                rotate(turn, new Point(scale[0], 0, 0)),
                rotate(turn, new Point(0, scale[1], 0)),
                rotate(turn, new Point(0, 0, scale[2])),
                point(node.numbers("translation", 0, 0, 0), 0));
    }

    /** Turns a file's axes into the world's, where up is +y and the front is -z. */
    static Transform upright(Entry stage, Point usualUp) {
        Point up = point(stage.numbers("up", usualUp.x(), usualUp.y(), usualUp.z()), 0)
                .unit();
        // A file that only says that y is up means the world's own axes.
        double[] usualFront = Math.abs(up.y()) > 0.5 ? new double[] {0, 0, -1} : new double[] {0, 1, 0};
        Point front = point(stage.numbers("front", usualFront), 0).unit();
        if (!(Math.abs(up.dot(front)) < 1e-3)) throw new Flaw("up and front must be directions at a right angle");
        Point right = front.cross(up);
        return new Transform(
                new Point(right.x(), up.x(), -front.x()),
                new Point(right.y(), up.y(), -front.y()),
                new Point(right.z(), up.z(), -front.z()),
                Point.ORIGIN);
    }

    /** That of a child, seen from where this one is seen. */
    Transform then(Transform child) {
        return new Transform(direction(child.x), direction(child.y), direction(child.z), place(child.origin));
    }

    Point place(Point local) {
        return direction(local).plus(origin);
    }

    /** Whether it turns triangles inside out. */
    boolean mirrors() {
        return x.cross(y).dot(z) < 0;
    }

    static Point point(double[] values, int from) {
        return new Point(values[from], values[from + 1], values[from + 2]);
    }

    private Point direction(Point local) {
        return x.times(local.x()).plus(y.times(local.y())).plus(z.times(local.z()));
    }

    private static Point rotate(double[] quaternion, Point vector) {
        Point axis = point(quaternion, 0);
        Point twice = axis.cross(vector).times(2 / (axis.dot(axis) + quaternion[3] * quaternion[3]));
        return vector.plus(twice.times(quaternion[3])).plus(axis.cross(twice));
    }
}
