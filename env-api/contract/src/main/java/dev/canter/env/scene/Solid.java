package dev.canter.env.scene;

/** A coloured shape at a pose. */
public record Solid(Geometry shape, Pose pose, Color color) {
    /** A capsule whose caps are centred on two points. */
    public static Solid rod(Point from, Point to, double radius, Color color) {
        Point span = to.minus(from);
        return new Solid(
                new Geometry.Capsule(radius, span.length() / 2), Pose.along(from.plus(span.times(0.5)), span), color);
    }

    /** An endless chequered floor. */
    public static Solid floor(double height) {
        return new Solid(new Geometry.Floor(0, 0), Pose.at(0, 0, height), new Color(0.78, 0.82, 0.87));
    }

    public Solid shifted(Point by) {
        return new Solid(shape, pose.shifted(by), color);
    }
}
