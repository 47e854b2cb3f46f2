package dev.canter.env.scene;

/** A position, and an orientation as a unit quaternion. */
public record Pose(double x, double y, double z, double qw, double qx, double qy, double qz) {
    public static Pose at(double x, double y, double z) {
        return new Pose(x, y, z, 1, 0, 0, 0);
    }

    /** At {@code position}, with its z axis along {@code direction}; upright if that has no length. */
    public static Pose along(Point position, Point direction) {
        Point z = direction.length() > 0 ? direction.unit() : new Point(0, 0, 1);
        if (z.z() < -1 + 1e-12) return new Pose(position.x(), position.y(), position.z(), 0, 1, 0, 0);
        double norm = Math.sqrt(2 + 2 * z.z());
        return new Pose(position.x(), position.y(), position.z(), norm / 2, -z.y() / norm, z.x() / norm, 0);
    }

    public Point position() {
        return new Point(x, y, z);
    }

    public Pose shifted(Point by) {
        return new Pose(x + by.x(), y + by.y(), z + by.z(), qw, qx, qy, qz);
    }

    /** Turns a vector from this pose's own coordinates into the world's. */
    public Point rotate(Point direction) {
        Point axis = new Point(qx, qy, qz);
        Point twice = axis.cross(direction).times(2);
        return direction.plus(twice.times(qw)).plus(axis.cross(twice));
    }
}
