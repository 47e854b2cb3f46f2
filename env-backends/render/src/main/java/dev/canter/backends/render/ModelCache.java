package dev.canter.backends.render;

import dev.canter.backends.render.TriangleModel.Ring;
import dev.canter.env.scene.Geometry;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.function.IntFunction;

/** Builds and caches the triangle models of shapes. Round shapes get as many segments as their size on screen needs. */
final class ModelCache {
    /** An arrow of one metre along z. */
    static final TriangleModel ARROW = TriangleModel.revolved(
            List.of(
                    new Ring(0, 0, 0, -1),
                    new Ring(0.025, 0, 0, -1),
                    new Ring(0.025, 0, 1, 0),
                    new Ring(0.025, 0.78, 1, 0),
                    new Ring(0.025, 0.78, 0, -1),
                    new Ring(0.07, 0.78, 0, -1),
                    new Ring(0.07, 0.78, 0.95, 0.3),
                    new Ring(0, 1, 0.95, 0.3)),
            20);

    private static final TriangleModel SQUARE =
            TriangleModel.of(new float[] {-1, -1, 0, 1, -1, 0, 1, 1, 0, -1, 1, 0}, new int[] {0, 1, 2, 0, 2, 3});

    private static final TriangleModel CUBE = TriangleModel.of(
            new float[] {-1, -1, -1, 1, -1, -1, 1, 1, -1, -1, 1, -1, -1, -1, 1, 1, -1, 1, 1, 1, 1, -1, 1, 1},
            new int[] {
                0, 2, 1, 0, 3, 2, 4, 5, 6, 4, 6, 7, 0, 1, 5, 0, 5, 4, 1, 2, 6, 1, 6, 5, 2, 3, 7, 2, 7, 6, 3, 0, 4, 3, 4,
                7
            });

    /** Limits the cache, which shapes that change size in every frame would otherwise grow without end. */
    private static final int MAX_CACHED = 2048;

    private record Key(Geometry shape, int segments) {}

    private final Map<Key, TriangleModel> roundShapes = new HashMap<>();
    private final Map<Geometry, TriangleModel> meshes = new WeakHashMap<>();

    TriangleModel of(Geometry shape, double pixelsPerMetre) {
        return switch (shape) {
            case Geometry.Floor(double x, double y) -> SQUARE.stretched(x, y, 1);
            case Geometry.Box(double x, double y, double z) -> CUBE.stretched(x, y, z);
            case Geometry.Mesh(float[] positions, int[] triangles) ->
                meshes.computeIfAbsent(shape, _ -> TriangleModel.of(positions, triangles));
            case Geometry.Sphere(double radius) -> round(shape, radius * pixelsPerMetre, n -> capsule(radius, 0, n));
            case Geometry.Capsule(double radius, double half) ->
                round(shape, radius * pixelsPerMetre, n -> capsule(radius, half, n));
            case Geometry.Cylinder(double radius, double half) ->
                round(shape, radius * pixelsPerMetre, n -> cylinder(radius, half, n));
            case Geometry.Ellipsoid(double x, double y, double z) -> {
                double radius = Math.max(x, Math.max(y, z));
                yield round(
                        shape, radius * pixelsPerMetre, n -> capsule(1, 0, n).stretched(x, y, z));
            }
        };
    }

    /**
     * A polygon of n sides strays by about 5 r / n^2 from its circle. This keeps that to about a quarter of a pixel.
     */
    private TriangleModel round(Geometry shape, double radiusInPixels, IntFunction<TriangleModel> factory) {
        int segments = 4 * Math.clamp((int) Math.ceil(Math.sqrt(20 * radiusInPixels) / 4), 2, 20);
        if (roundShapes.size() == MAX_CACHED) roundShapes.clear();
        return roundShapes.computeIfAbsent(new Key(shape, segments), _ -> factory.apply(segments));
    }

    private static TriangleModel capsule(double radius, double halfLength, int segments) {
        List<Ring> rings = new ArrayList<>();
        for (int i = 0; i <= segments / 2 + 1; i++) {
            boolean upper = i > segments / 4;
            double angle = Math.TAU * (upper ? i - 1 : i) / segments;
            double outward = StrictMath.sin(angle);
            double upward = -StrictMath.cos(angle);
            rings.add(
                    new Ring(radius * outward, radius * upward + (upper ? halfLength : -halfLength), outward, upward));
        }
        return TriangleModel.revolved(rings, segments);
    }

    private static TriangleModel cylinder(double radius, double halfLength, int segments) {
        return TriangleModel.revolved(
                List.of(
                        new Ring(0, -halfLength, 0, -1),
                        new Ring(radius, -halfLength, 0, -1),
                        new Ring(radius, -halfLength, 1, 0),
                        new Ring(radius, halfLength, 1, 0),
                        new Ring(radius, halfLength, 0, 1),
                        new Ring(0, halfLength, 0, 1)),
                segments);
    }
}
