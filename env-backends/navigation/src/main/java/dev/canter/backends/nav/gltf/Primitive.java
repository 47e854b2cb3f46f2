package dev.canter.backends.nav.gltf;

import dev.canter.backends.nav.mesh.Material;
import dev.canter.backends.nav.mesh.MeshBuilder;
import dev.canter.env.scene.Point;
import org.jspecify.annotations.Nullable;

/**
 * A glTF primitive: triangles of one material. The constructor checks the sizes of its accessors, but reads no data.
 */
final class Primitive {
    private static final int TRIANGLES = 4;
    private static final int STRIP = 5;
    private static final int FAN = 6;

    /** In metres from the origin. Beyond it, a float no longer resolves millimetres. */
    private static final double MAX_DISTANCE = 10_000;

    private final JsonValue entry;
    private final long mode;
    private final Material material;
    private final JsonValue textureTransform;
    private final Accessor positions;
    private final @Nullable Accessor indices;
    private final @Nullable Accessor texCoords;
    private final @Nullable Accessor colors;

    Primitive(GltfDocument document, MaterialReader materials, JsonValue entry) {
        this.entry = entry;
        mode = entry.wholeNumber("mode", TRIANGLES);
        material = materials.of(entry);
        JsonValue texture = materials.textureOf(entry);
        textureTransform = texture.extension("KHR_texture_transform");
        positions = new Accessor(document, document.follow(entry.get("attributes"), "POSITION", "accessors"), 3);
        indices =
                entry.has("indices") ? new Accessor(document, document.follow(entry, "indices", "accessors"), 1) : null;
        long set = textureTransform.wholeNumber("texCoord", texture.wholeNumber("texCoord", 0));
        texCoords = texture.exists() ? attribute(document, "TEXCOORD_" + set, 2) : null;
        colors = attribute(document, "COLOR_0", 3);
    }

    /** Whether a primitive consists of triangles, and not of points or lines. */
    static boolean hasSurface(JsonValue entry) {
        long mode = entry.wholeNumber("mode", TRIANGLES);
        return mode >= TRIANGLES && mode <= FAN && entry.get("attributes").has("POSITION");
    }

    int vertices() {
        return positions.count();
    }

    int triangles() {
        int corners = indices == null ? vertices() : indices.count();
        return mode == TRIANGLES ? corners / 3 : Math.max(0, corners - 2);
    }

    void addTo(MeshBuilder mesh, Transform transform) {
        int first = mesh.use(material).vertices();
        addVertices(mesh, transform);
        double[] order = indices == null ? null : indices.read();
        boolean mirrored = transform.mirrors();
        for (int i = 0; i < triangles(); i++) {
            int a = first + vertex(order, mode == TRIANGLES ? 3 * i : mode == STRIP ? i : 0);
            int b = first + vertex(order, mode == TRIANGLES ? 3 * i + 1 : i + 1);
            int c = first + vertex(order, mode == TRIANGLES ? 3 * i + 2 : i + 2);
            // Every second triangle of a strip has the opposite winding.
            boolean flipped = mirrored != (mode == STRIP && i % 2 == 1);
            mesh.triangle(a, flipped ? c : b, flipped ? b : c);
        }
    }

    private void addVertices(MeshBuilder mesh, Transform transform) {
        double[] coordinates = positions.read();
        double[] uv = texCoords == null ? null : texCoords.read();
        double[] rgb = colors == null ? null : colors.read();
        double[] offset = textureTransform.numbers("offset", 0, 0);
        double[] scale = textureTransform.numbers("scale", 1, 1);
        double cos = StrictMath.cos(textureTransform.json().path("rotation").asDouble());
        double sin = StrictMath.sin(textureTransform.json().path("rotation").asDouble());
        for (int i = 0; i < vertices(); i++) {
            Point at = transform.apply(Transform.point(coordinates, i * positions.width()));
            if (!(at.length() < MAX_DISTANCE)) {
                throw new GltfException(entry.where() + " has a vertex " + at.length()
                        + " m from the origin, which must be under " + (int) MAX_DISTANCE + " m; scenes are in metres");
            }
            double u = uv == null ? 0 : scale[0] * uv[uv.length / vertices() * i];
            double v = uv == null ? 0 : scale[1] * uv[uv.length / vertices() * i + 1];
            int color = rgb == null ? MeshBuilder.WHITE : MaterialReader.toSrgb(rgb, rgb.length / vertices() * i);
            mesh.vertex(at.x(), at.y(), at.z(), offset[0] + cos * u + sin * v, offset[1] - sin * u + cos * v, color);
        }
    }

    private int vertex(double @Nullable [] order, int corner) {
        if (order == null) return corner;
        if (order[corner] >= 0 && order[corner] < vertices()) return (int) order[corner];
        throw new GltfException(
                entry.where() + " uses vertex " + (long) order[corner] + ", but has only " + vertices());
    }

    private @Nullable Accessor attribute(GltfDocument document, String name, int minWidth) {
        JsonValue attributes = entry.get("attributes");
        if (!attributes.has(name)) return null;
        var accessor = new Accessor(document, document.follow(attributes, name, "accessors"), minWidth);
        if (accessor.count() == vertices()) return accessor;
        throw new GltfException(
                entry.where() + " has " + accessor.count() + " of " + name + " for " + vertices() + " vertices");
    }
}
