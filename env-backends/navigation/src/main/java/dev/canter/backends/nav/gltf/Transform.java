package dev.canter.backends.nav.gltf;

import dev.canter.env.scene.Point;

/** An affine transform, given by the images of the three unit axes and of the origin. */
record Transform(Point x, Point y, Point z, Point origin) {
    static Transform of(JsonValue node) {
        if (node.has("matrix")) {
            double[] m = node.numbers("matrix", new double[16]);
            return new Transform(point(m, 0), point(m, 4), point(m, 8), point(m, 12));
        }
        double[] rotation = node.numbers("rotation", 0, 0, 0, 1);
        double[] scale = node.numbers("scale", 1, 1, 1);
        return new Transform(
                rotate(rotation, new Point(scale[0], 0, 0)),
                rotate(rotation, new Point(0, scale[1], 0)),
                rotate(rotation, new Point(0, 0, scale[2])),
                point(node.numbers("translation", 0, 0, 0), 0));
    }

    /** The rotation from a file's axes to the world's, in which up is +y and the front is -z. */
    static Transform upright(JsonValue stage, Point defaultUp) {
        Point up = point(stage.numbers("up", defaultUp.x(), defaultUp.y(), defaultUp.z()), 0)
                .unit();
        // If a config says only that +y is up, the file already has the world's axes.
        double[] defaultFront = Math.abs(up.y()) > 0.5 ? new double[] {0, 0, -1} : new double[] {0, 1, 0};
        Point front = point(stage.numbers("front", defaultFront), 0).unit();
        if (!(Math.abs(up.dot(front)) < 1e-3)) {
            throw new GltfException("up and front must be directions at a right angle");
        }
        Point right = front.cross(up);
        return new Transform(
                new Point(right.x(), up.x(), -front.x()),
                new Point(right.y(), up.y(), -front.y()),
                new Point(right.z(), up.z(), -front.z()),
                Point.ORIGIN);
    }

    /** Composes this transform with that of a child node. */
    Transform then(Transform child) {
        return new Transform(direction(child.x), direction(child.y), direction(child.z), apply(child.origin));
    }

    Point apply(Point local) {
        return direction(local).plus(origin);
    }

    /** Whether it reverses the winding of triangles. */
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
