package dev.canter.backends.render;

import dev.canter.env.scene.Geometry;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.function.IntFunction;

/** Makes the models of shapes, as finely as their size on the screen needs, and remembers them. */
final class Models {
    /** A metre along z. */
    static final Model ARROW = Model.turned(
            List.of(
                    new Model.Ring(0, 0, 0, -1),
                    new Model.Ring(0.025, 0, 0, -1),
                    new Model.Ring(0.025, 0, 1, 0),
                    new Model.Ring(0.025, 0.78, 1, 0),
                    new Model.Ring(0.025, 0.78, 0, -1),
                    new Model.Ring(0.07, 0.78, 0, -1),
                    new Model.Ring(0.07, 0.78, 0.95, 0.3),
                    new Model.Ring(0, 1, 0.95, 0.3)),
            20);

    private static final Model SQUARE =
            Model.of(new float[] {-1, -1, 0, 1, -1, 0, 1, 1, 0, -1, 1, 0}, new int[] {0, 1, 2, 0, 2, 3});

    private static final Model CUBE = Model.of(
            new float[] {-1, -1, -1, 1, -1, -1, 1, 1, -1, -1, 1, -1, -1, -1, 1, 1, -1, 1, 1, 1, 1, -1, 1, 1},
            new int[] {
                0, 2, 1, 0, 3, 2, 4, 5, 6, 4, 6, 7, 0, 1, 5, 0, 5, 4, 1, 2, 6, 1, 6, 5, 2, 3, 7, 2, 7, 6, 3, 0, 4, 3, 4,
                7
            });

    /** Shapes whose sizes change in every frame must not fill the memory. */
    private static final int MOST_REMEMBERED = 2048;

    private record Key(Geometry shape, int segments) {}

    private final Map<Key, Model> rounds = new HashMap<>();
    private final Map<Geometry, Model> meshes = new WeakHashMap<>();

    Model of(Geometry shape, double pixelsPerMetre) {
        return switch (shape) {
            case Geometry.Floor(double x, double y) -> SQUARE.stretched(x, y, 1);
            case Geometry.Box(double x, double y, double z) -> CUBE.stretched(x, y, z);
            case Geometry.Mesh(float[] positions, int[] triangles) ->
                meshes.computeIfAbsent(shape, _ -> Model.of(positions, triangles));
            case Geometry.Sphere(double radius) -> round(shape, radius * pixelsPerMetre, n -> capsule(radius, 0, n));
            case Geometry.Capsule(double radius, double half) ->
                round(shape, radius * pixelsPerMetre, n -> capsule(radius, half, n));
            case Geometry.Cylinder(double radius, double half) ->
                round(shape, radius * pixelsPerMetre, n -> cylinder(radius, half, n));
            case Geometry.Ellipsoid(double x, double y, double z) ->
                round(
                        shape,
                        Math.max(x, Math.max(y, z)) * pixelsPerMetre,
                        n -> capsule(1, 0, n).stretched(x, y, z));
        };
    }

    /** An outline of n sides strays by r * 5 / n^2 from its circle, which is kept to about a quarter of a pixel. */
    private Model round(Geometry shape, double radiusInPixels, IntFunction<Model> maker) {
        int segments = 4 * Math.clamp((int) Math.ceil(Math.sqrt(20 * radiusInPixels) / 4), 2, 20);
        if (rounds.size() == MOST_REMEMBERED) rounds.clear();
        return rounds.computeIfAbsent(new Key(shape, segments), _ -> maker.apply(segments));
    }

    private static Model capsule(double radius, double halfLength, int segments) {
        List<Model.Ring> rings = new ArrayList<>();
        for (int i = 0; i <= segments / 2 + 1; i++) {
            boolean upper = i > segments / 4;
            double angle = Math.TAU * (upper ? i - 1 : i) / segments;
            double outward = StrictMath.sin(angle);
            double upward = -StrictMath.cos(angle);
            rings.add(new Model.Ring(
                    radius * outward, radius * upward + (upper ? halfLength : -halfLength), outward, upward));
        }
        return Model.turned(rings, segments);
    }

    private static Model cylinder(double radius, double halfLength, int segments) {
        return Model.turned(
                List.of(
                        new Model.Ring(0, -halfLength, 0, -1),
                        new Model.Ring(radius, -halfLength, 0, -1),
                        new Model.Ring(radius, -halfLength, 1, 0),
                        new Model.Ring(radius, halfLength, 1, 0),
                        new Model.Ring(radius, halfLength, 0, 1),
                        new Model.Ring(0, halfLength, 0, 1)),
                segments);
    }
}
