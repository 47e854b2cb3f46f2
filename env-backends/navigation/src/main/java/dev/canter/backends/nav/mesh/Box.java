package dev.canter.backends.nav.mesh;

import dev.canter.env.scene.Point;

/** An axis-aligned box. */
public record Box(double minX, double minY, double minZ, double maxX, double maxY, double maxZ) {
    /** Contains no point. Joining a box with it returns that box. */
    public static final Box EMPTY = new Box(1e30, 1e30, 1e30, -1e30, -1e30, -1e30);

    /** The box with these two opposite corners. */
    public static Box between(double x1, double y1, double z1, double x2, double y2, double z2) {
        return new Box(
                Math.min(x1, x2),
                Math.min(y1, y2),
                Math.min(z1, z2),
                Math.max(x1, x2),
                Math.max(y1, y2),
                Math.max(z1, z2));
    }

    /** The smallest box that contains both. */
    public Box join(Box other) {
        return new Box(
                Math.min(minX, other.minX),
                Math.min(minY, other.minY),
                Math.min(minZ, other.minZ),
                Math.max(maxX, other.maxX),
                Math.max(maxY, other.maxY),
                Math.max(maxZ, other.maxZ));
    }

    public Box grown(double margin) {
        return new Box(minX - margin, minY - margin, minZ - margin, maxX + margin, maxY + margin, maxZ + margin);
    }

    /** Whether the two overlap when seen from above. */
    public boolean overlapsFromAbove(Box other) {
        return minX < other.maxX && other.minX < maxX && minZ < other.maxZ && other.minZ < maxZ;
    }

    /** The size along x. */
    public double width() {
        return maxX - minX;
    }

    /** The size along z. */
    public double depth() {
        return maxZ - minZ;
    }

    public Point center() {
        return new Point((minX + maxX) / 2, (minY + maxY) / 2, (minZ + maxZ) / 2);
    }
}
