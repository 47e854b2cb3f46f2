package dev.canter.backends.render;

import dev.canter.common.BadInputException;
import dev.canter.env.scene.Point;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** A shape as triangles with vertex normals. {@code corners} has three vertex numbers for each triangle. */
@SuppressWarnings("ArrayRecordComponent") // never compared
record TriangleModel(float[] positions, float[] normals, int[] corners) {
    /** Faces that meet at more than about 35 degrees keep their edge. */
    private static final double SMOOTH_COSINE = 0.82;

    /** A point of a profile that is revolved about z, with the outward and upward components of its normal. */
    record Ring(double radius, double z, double outward, double upward) {}

    /** Revolves a profile, given from bottom to top, about the z axis. */
    static TriangleModel revolved(List<Ring> rings, int segments) {
        float[] positions = new float[3 * segments * rings.size()];
        float[] normals = new float[positions.length];
        int[] corners = new int[6 * segments * (rings.size() - 1)];
        for (int segment = 0, at = 0; segment < segments; segment++) {
            double cos = StrictMath.cos(Math.TAU * segment / segments);
            double sin = StrictMath.sin(Math.TAU * segment / segments);
            for (int i = 0; i < rings.size(); i++) {
                Ring ring = rings.get(i);
                int here = segment * rings.size() + i;
                int next = (segment + 1) % segments * rings.size() + i;
                put(positions, here, new Point(ring.radius * cos, ring.radius * sin, ring.z));
                put(normals, here, new Point(ring.outward * cos, ring.outward * sin, ring.upward));
                if (i == 0) continue;
                for (int corner : new int[] {here - 1, next - 1, next, here - 1, next, here}) corners[at++] = corner;
            }
        }
        return new TriangleModel(positions, normals, corners);
    }

    /** Computes the normals of a mesh. They are smooth except at sharp edges. */
    static TriangleModel of(float[] points, int[] triangles) {
        int vertices = points.length / 3;
        if (triangles.length % 3 != 0 || Arrays.stream(triangles).anyMatch(i -> i < 0 || i >= vertices)) {
            throw new BadInputException("a mesh needs three vertex numbers for each triangle, each below " + vertices);
        }
        Point[] faces = new Point[triangles.length / 3];
        List<List<Point>> facesAt = new ArrayList<>();
        for (int vertex = 0; vertex < vertices; vertex++) facesAt.add(new ArrayList<>());
        for (int face = 0; face < faces.length; face++) {
            Point a = get(points, triangles[3 * face]);
            Point b = get(points, triangles[3 * face + 1]);
            faces[face] = b.minus(a).cross(get(points, triangles[3 * face + 2]).minus(a));
            for (int i = 0; i < 3; i++) facesAt.get(triangles[3 * face + i]).add(faces[face]);
        }
        float[] positions = new float[3 * triangles.length];
        float[] normals = new float[positions.length];
        for (int corner = 0; corner < triangles.length; corner++) {
            Point own = faces[corner / 3].unit();
            Point sum = Point.ORIGIN;
            for (Point other : facesAt.get(triangles[corner])) {
                if (own.dot(other) > SMOOTH_COSINE * other.length()) sum = sum.plus(other);
            }
            put(positions, corner, get(points, triangles[corner]));
            put(normals, corner, sum.unit());
        }
        return new TriangleModel(
                positions, normals, IntStream.range(0, triangles.length).toArray());
    }

    TriangleModel stretched(double x, double y, double z) {
        float[] newPositions = new float[positions.length];
        float[] newNormals = new float[positions.length];
        for (int vertex = 0; vertex < positions.length / 3; vertex++) {
            Point position = get(positions, vertex);
            Point normal = get(normals, vertex);
            put(newPositions, vertex, new Point(position.x() * x, position.y() * y, position.z() * z));
            put(newNormals, vertex, new Point(normal.x() * y * z, normal.y() * x * z, normal.z() * x * y).unit());
        }
        return new TriangleModel(newPositions, newNormals, corners);
    }

    static Point get(float[] values, int vertex) {
        return new Point(values[3 * vertex], values[3 * vertex + 1], values[3 * vertex + 2]);
    }

    static void put(float[] values, int vertex, Point point) {
        values[3 * vertex] = (float) point.x();
        values[3 * vertex + 1] = (float) point.y();
        values[3 * vertex + 2] = (float) point.z();
    }
}
