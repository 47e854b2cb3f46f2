package dev.canter.backends.nav.gltf;

import dev.canter.backends.nav.mesh.Material;
import dev.canter.backends.nav.mesh.MeshBuilder;
import dev.canter.env.scene.Point;
import org.jspecify.annotations.Nullable;

/** Triangles of one material. Making one checks the sizes of its tables, and reads none. */
final class Primitive {
    private static final int TRIANGLES = 4;
    private static final int STRIP = 5;
    private static final int FAN = 6;

    /** Floats have lost the millimetres beyond it. */
    private static final double FARTHEST = 10_000;

    private final Entry entry;
    private final long mode;
    private final Material material;
    private final Entry placing;
    private final Accessor positions;
    private final @Nullable Accessor indices;
    private final @Nullable Accessor texels;
    private final @Nullable Accessor colors;

    Primitive(Document document, Materials materials, Entry entry) {
        this.entry = entry;
        mode = entry.whole("mode", TRIANGLES);
        material = materials.of(entry);
        Entry texture = materials.textureOf(entry);
        placing = texture.extension("KHR_texture_transform");
        positions = new Accessor(document, document.follow(entry.get("attributes"), "POSITION", "accessors"), 3);
        indices =
                entry.has("indices") ? new Accessor(document, document.follow(entry, "indices", "accessors"), 1) : null;
        long set = placing.whole("texCoord", texture.whole("texCoord", 0));
        texels = texture.exists() ? attribute(document, "TEXCOORD_" + set, 2) : null;
        colors = attribute(document, "COLOR_0", 3);
    }

    /** Points and lines have no surface. */
    static boolean hasSurface(Entry entry) {
        long mode = entry.whole("mode", TRIANGLES);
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
            boolean flipped = mirrored != (mode == STRIP && i % 2 == 1);
            mesh.triangle(a, flipped ? c : b, flipped ? b : c);
        }
    }

    private void addVertices(MeshBuilder mesh, Transform transform) {
        double[] places = positions.read();
        double[] uv = texels == null ? null : texels.read();
        double[] tints = colors == null ? null : colors.read();
        double[] offset = placing.numbers("offset", 0, 0);
        double[] scale = placing.numbers("scale", 1, 1);
        double cos = StrictMath.cos(placing.json().path("rotation").asDouble());
        double sin = StrictMath.sin(placing.json().path("rotation").asDouble());
        for (int i = 0; i < vertices(); i++) {
            Point at = transform.place(Transform.point(places, i * positions.width()));
            if (!(at.length() < FARTHEST)) {
                throw new Flaw(entry.where() + " has a vertex " + at.length() + " m from the origin, which must be"
                        + " under " + (int) FARTHEST + " m; scenes are in metres");
            }
            double u = uv == null ? 0 : scale[0] * uv[uv.length / vertices() * i];
            double v = uv == null ? 0 : scale[1] * uv[uv.length / vertices() * i + 1];
            int tint = tints == null ? MeshBuilder.WHITE : Materials.toScreen(tints, tints.length / vertices() * i);
            mesh.vertex(at.x(), at.y(), at.z(), offset[0] + cos * u + sin * v, offset[1] - sin * u + cos * v, tint);
        }
    }

    private int vertex(double @Nullable [] order, int corner) {
        if (order == null) return corner;
        if (order[corner] >= 0 && order[corner] < vertices()) return (int) order[corner];
        throw new Flaw(entry.where() + " uses vertex " + (long) order[corner] + ", but has only " + vertices());
    }

    private @Nullable Accessor attribute(Document document, String name, int leastWidth) {
        Entry attributes = entry.get("attributes");
        if (!attributes.has(name)) return null;
        var table = new Accessor(document, document.follow(attributes, name, "accessors"), leastWidth);
        if (table.count() == vertices()) return table;
        throw new Flaw(entry.where() + " has " + table.count() + " of " + name + " for " + vertices() + " vertices");
    }
}
