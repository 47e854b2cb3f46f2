package dev.canter.env.scene;

import java.util.List;
import java.util.function.DoubleBinaryOperator;
import java.util.stream.IntStream;

/** An axis-aligned bounding box, from which the default camera and grid spacing are worked out. */
record BoundingBox(Point low, Point high) {
    /** The box around all solids except floors. Without any, it is a cube of one metre. */
    static BoundingBox of(List<Solid> solids) {
        return solids.stream()
                .filter(solid -> !(solid.shape() instanceof Geometry.Floor))
                .map(BoundingBox::of)
                .filter(bounds -> bounds.low.isFinite() && bounds.high.isFinite())
                .reduce(BoundingBox::union)
                .orElse(new BoundingBox(new Point(-0.5, -0.5, 0), new Point(0.5, 0.5, 1)));
    }

    Point center() {
        return low.plus(high).times(0.5);
    }

    Point size() {
        return high.minus(low);
    }

    private BoundingBox union(BoundingBox other) {
        return new BoundingBox(combine(low, other.low, Math::min), combine(high, other.high, Math::max));
    }

    private static BoundingBox of(Solid solid) {
        BoundingBox own = of(solid.shape());
        Pose pose = solid.pose();
        Point half = own.size().times(0.5);
        Point halfSize = Point.ORIGIN;
        for (Point edge : List.of(new Point(half.x(), 0, 0), new Point(0, half.y(), 0), new Point(0, 0, half.z()))) {
            halfSize = combine(halfSize, pose.rotate(edge), (sum, part) -> sum + Math.abs(part));
        }
        Point center = pose.position().plus(pose.rotate(own.center()));
        return new BoundingBox(center.minus(halfSize), center.plus(halfSize));
    }

    private static BoundingBox of(Geometry shape) {
        if (shape instanceof Geometry.Floor floor) return centered(floor.halfX(), floor.halfY(), 0);
        if (shape instanceof Geometry.Sphere sphere) return centered(sphere.radius(), sphere.radius(), sphere.radius());
        if (shape instanceof Geometry.Ellipsoid e) return centered(e.radiusX(), e.radiusY(), e.radiusZ());
        if (shape instanceof Geometry.Box box) return centered(box.halfX(), box.halfY(), box.halfZ());
        if (shape instanceof Geometry.Capsule c) return centered(c.radius(), c.radius(), c.halfLength() + c.radius());
        if (shape instanceof Geometry.Cylinder c) return centered(c.radius(), c.radius(), c.halfLength());
        float[] positions = ((Geometry.Mesh) shape).positions();
        return IntStream.range(0, positions.length / 3)
                .mapToObj(i -> new Point(positions[3 * i], positions[3 * i + 1], positions[3 * i + 2]))
                .map(corner -> new BoundingBox(corner, corner))
                .reduce(BoundingBox::union)
                .orElse(centered(0, 0, 0));
    }

    private static BoundingBox centered(double x, double y, double z) {
        return new BoundingBox(new Point(-x, -y, -z), new Point(x, y, z));
    }

    private static Point combine(Point a, Point b, DoubleBinaryOperator operator) {
        return new Point(
                operator.applyAsDouble(a.x(), b.x()),
                operator.applyAsDouble(a.y(), b.y()),
                operator.applyAsDouble(a.z(), b.z()));
    }
}
