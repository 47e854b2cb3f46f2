package dev.canter.backends.nav.gltf;

import dev.canter.backends.nav.mesh.Mesh;
import dev.canter.backends.nav.mesh.MeshBuilder;
import dev.canter.common.BadInputException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** Loads a scene, turned upright as its {@link StageConfig} says. */
public final class Gltf {
    static final int MAX_VERTICES = 30_000_000;
    private static final int MAX_TRIANGLES = 20_000_000;
    private static final int MAX_PRIMITIVES = 200_000;
    private static final int MAX_DEPTH = 256;

    /** What a vertex or a triangle takes at the peak of loading. */
    private static final int BYTES_EACH = 80;

    /** Extensions that change only the look, or that are understood. */
    private static final Pattern HARMLESS =
            Pattern.compile("KHR_mesh_quantization|KHR_lights_punctual|KHR_materials_.*|[A-Z]+_texture_.*");

    private final Document document;
    private final Materials materials;
    private final Map<Long, List<Primitive>> meshes = new HashMap<>();
    private final Set<String> visited = new HashSet<>();
    private long vertices;
    private long triangles;
    private long primitives;

    /** A node, checked and placed in the world. */
    private record Node(String name, Transform transform, List<Primitive> primitives, List<Node> children) {
        void addTo(MeshBuilder mesh) {
            int first = mesh.vertices();
            primitives.forEach(primitive -> primitive.addTo(mesh, transform));
            children.forEach(child -> child.addTo(mesh));
            if (!name.isEmpty()) mesh.name(name, first);
        }
    }

    private Gltf(Path file) {
        document = new Document(file);
        materials = new Materials(document, file);
    }

    /** Throws {@link BadInputException} with the file and what is wrong in it. */
    public static Mesh read(Path file) {
        Transform upright = new StageConfig(file).upright();
        try {
            return new Gltf(file).mesh(upright);
        } catch (Flaw flaw) {
            throw new BadInputException(
                    "the scene " + file + " cannot be used: " + flaw.getMessage() + ". Fetch or export it again");
        }
    }

    private Mesh mesh(Transform upright) {
        Entry root = document.root();
        for (Entry required : root.list("extensionsRequired")) {
            String name = required.json().asText();
            if (!HARMLESS.matcher(name).matches()) {
                throw new Flaw("it needs the extension " + name + ", and only scenes without it are read");
            }
        }
        Entry scene = root.item("scenes", root.whole("scene", 0));
        List<Node> nodes = nodes(scene.list("nodes"), upright, 0);
        if (triangles == 0) throw new Flaw("it has no triangles");
        if ((vertices + triangles) * BYTES_EACH > Runtime.getRuntime().maxMemory()) {
            throw new Flaw("its " + triangles + " triangles do not fit the heap; raise -Xmx, or simplify it");
        }
        var mesh = new MeshBuilder();
        nodes.forEach(node -> node.addTo(mesh));
        return mesh.build();
    }

    private List<Node> nodes(List<Entry> references, Transform parent, int depth) {
        if (depth > MAX_DEPTH) throw new Flaw("its nodes are nested over " + MAX_DEPTH + " deep");
        List<Node> nodes = new ArrayList<>();
        for (Entry reference : references) {
            Entry node = document.root().item("nodes", reference.whole());
            if (!visited.add(node.where())) throw new Flaw(node.where() + " has two parents, or contains itself");
            Transform transform = parent.then(Transform.of(node));
            List<Primitive> own =
                    node.has("mesh") ? meshes.computeIfAbsent(node.whole("mesh"), this::primitives) : List.of();
            own.forEach(this::count);
            nodes.add(new Node(node.text("name"), transform, own, nodes(node.list("children"), transform, depth + 1)));
        }
        return nodes;
    }

    private List<Primitive> primitives(long mesh) {
        return document.root().item("meshes", mesh).list("primitives").stream()
                .filter(Primitive::hasSurface)
                .map(entry -> new Primitive(document, materials, entry))
                .toList();
    }

    private void count(Primitive primitive) {
        vertices += primitive.vertices();
        triangles += primitive.triangles();
        if (vertices > MAX_VERTICES || triangles > MAX_TRIANGLES || ++primitives > MAX_PRIMITIVES) {
            throw new Flaw("it has over " + MAX_TRIANGLES + " triangles, " + MAX_VERTICES + " vertices or "
                    + MAX_PRIMITIVES + " primitives");
        }
    }
}
