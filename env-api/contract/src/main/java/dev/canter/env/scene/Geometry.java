package dev.canter.env.scene;

/** A shape about its own origin. Those with an axis lie along z. */
public sealed interface Geometry {
    /** The ground: z = 0, seen from above. Half-sizes of 0 make it endless. */
    record Floor(double halfX, double halfY) implements Geometry {}

    /** A ball. */
    record Sphere(double radius) implements Geometry {}

    /** A ball with a radius for each axis. */
    record Ellipsoid(double radiusX, double radiusY, double radiusZ) implements Geometry {}

    /** It reaches this far to either side. */
    record Box(double halfX, double halfY, double halfZ) implements Geometry {}

    /** The half-length is without the caps. */
    record Capsule(double radius, double halfLength) implements Geometry {}

    /** Its ends are flat. */
    record Cylinder(double radius, double halfLength) implements Geometry {}

    /** Triangles, wound counter-clockwise from outside. Make one once and share it; its arrays must not change. */
    @SuppressWarnings("ArrayRecordComponent") // compared by identity, which lets a renderer cache it
    record Mesh(float[] positions, int[] triangles) implements Geometry {}
}
