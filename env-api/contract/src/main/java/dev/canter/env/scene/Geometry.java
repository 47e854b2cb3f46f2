package dev.canter.env.scene;

/** A shape centred on its own origin. Capsules and cylinders lie along the z axis. */
public sealed interface Geometry {
    /** The ground: z = 0, seen from above. Half-sizes of 0 make it endless. */
    record Floor(double halfX, double halfY) implements Geometry {}

    /** A ball. */
    record Sphere(double radius) implements Geometry {}

    /** A ball with a radius for each axis. */
    record Ellipsoid(double radiusX, double radiusY, double radiusZ) implements Geometry {}

    /** A box, given by half its size along each axis. */
    record Box(double halfX, double halfY, double halfZ) implements Geometry {}

    /** A cylinder with round caps, which the half-length does not include. */
    record Capsule(double radius, double halfLength) implements Geometry {}

    /** A cylinder with flat ends. */
    record Cylinder(double radius, double halfLength) implements Geometry {}

    /** Triangles, wound counter-clockwise from outside. Make one once and share it; its arrays must not change. */
    @SuppressWarnings("ArrayRecordComponent") // compared by identity, which lets a renderer cache it
    record Mesh(float[] positions, int[] triangles) implements Geometry {}
}
