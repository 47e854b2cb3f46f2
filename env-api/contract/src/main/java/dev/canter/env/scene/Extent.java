package dev.canter.env.scene;

import java.util.List;
import java.util.function.DoubleBinaryOperator;
import java.util.stream.IntStream;

/** A box along the world's axes. */
record Extent(Point low, Point high) {
    /** Holds all solids but floors, with little to spare. Without any, it is a cube of a metre. */
    static Extent of(List<Solid> solids) {
        return solids.stream()
                .filter(solid -> !(solid.shape() instanceof Geometry.Floor))
                .map(Extent::of)
                .filter(extent -> extent.low.isFinite() && extent.high.isFinite())
                .reduce(Extent::union)
                .orElse(new Extent(new Point(-0.5, -0.5, 0), new Point(0.5, 0.5, 1)));
    }

    Point center() {
        return low.plus(high).times(0.5);
    }

    Point size() {
        return high.minus(low);
    }

    private Extent union(Extent other) {
        return new Extent(each(low, other.low, Math::min), each(high, other.high, Math::max));
    }

    private static Extent of(Solid solid) {
        Extent own = of(solid.shape());
        Pose pose = solid.pose();
        Point half = own.size().times(0.5);
        Point reach = Point.ORIGIN;
        for (Point edge : List.of(new Point(half.x(), 0, 0), new Point(0, half.y(), 0), new Point(0, 0, half.z()))) {
            reach = each(reach, pose.rotate(edge), (sum, part) -> sum + Math.abs(part));
        }
        Point center = pose.position().plus(pose.rotate(own.center()));
        return new Extent(center.minus(reach), center.plus(reach));
    }

    private static Extent of(Geometry shape) {
        if (shape instanceof Geometry.Floor floor) return within(floor.halfX(), floor.halfY(), 0);
        if (shape instanceof Geometry.Sphere sphere) return within(sphere.radius(), sphere.radius(), sphere.radius());
        if (shape instanceof Geometry.Ellipsoid e) return within(e.radiusX(), e.radiusY(), e.radiusZ());
        if (shape instanceof Geometry.Box box) return within(box.halfX(), box.halfY(), box.halfZ());
        if (shape instanceof Geometry.Capsule c) return within(c.radius(), c.radius(), c.halfLength() + c.radius());
        if (shape instanceof Geometry.Cylinder c) return within(c.radius(), c.radius(), c.halfLength());
        float[] positions = ((Geometry.Mesh) shape).positions();
        return IntStream.range(0, positions.length / 3)
                .mapToObj(i -> new Point(positions[3 * i], positions[3 * i + 1], positions[3 * i + 2]))
                .map(corner -> new Extent(corner, corner))
                .reduce(Extent::union)
                .orElse(within(0, 0, 0));
    }

    private static Extent within(double x, double y, double z) {
        return new Extent(new Point(-x, -y, -z), new Point(x, y, z));
    }

    private static Point each(Point a, Point b, DoubleBinaryOperator operator) {
        return new Point(
                operator.applyAsDouble(a.x(), b.x()),
                operator.applyAsDouble(a.y(), b.y()),
                operator.applyAsDouble(a.z(), b.z()));
    }
}
