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

/**
 * Reads a glTF or GLB file into a mesh, turned upright as its {@link StageConfig} says. All nodes are checked and
 * counted before any vertex is read, so that a file which exceeds the limits allocates little.
 */
public final class GltfReader {
    static final int MAX_VERTICES = 30_000_000;
    private static final int MAX_TRIANGLES = 20_000_000;
    private static final int MAX_PRIMITIVES = 200_000;
    private static final int MAX_DEPTH = 256;

    /** The heap that one vertex or triangle takes at the peak of loading. */
    private static final int BYTES_PER_ELEMENT = 80;

    /** The extensions that a file may require: they are either supported, or change only its appearance. */
    private static final Pattern ACCEPTED_EXTENSIONS =
            Pattern.compile("KHR_mesh_quantization|KHR_lights_punctual|KHR_materials_.*|[A-Z]+_texture_.*");

    private final GltfDocument document;
    private final MaterialReader materials;
    private final Map<Long, List<Primitive>> meshes = new HashMap<>();
    private final Set<String> visited = new HashSet<>();
    private long vertices;
    private long triangles;
    private long primitives;

    /** A checked node, with its transform to world coordinates. */
    private record Node(String name, Transform transform, List<Primitive> primitives, List<Node> children) {
        void addTo(MeshBuilder mesh) {
            int first = mesh.vertices();
            primitives.forEach(primitive -> primitive.addTo(mesh, transform));
            children.forEach(child -> child.addTo(mesh));
            if (!name.isEmpty()) mesh.name(name, first);
        }
    }

    private GltfReader(Path file) {
        document = new GltfDocument(file);
        materials = new MaterialReader(document, file);
    }

    /** Throws {@link BadInputException} with the file's name and its problem. */
    public static Mesh read(Path file) {
        Transform upright = new StageConfig(file).upright();
        try {
            return new GltfReader(file).mesh(upright);
        } catch (GltfException e) {
            throw new BadInputException(
                    "the scene " + file + " cannot be used: " + e.getMessage() + ". Fetch or export it again");
        }
    }

    private Mesh mesh(Transform upright) {
        JsonValue root = document.root();
        for (JsonValue required : root.list("extensionsRequired")) {
            String name = required.json().asText();
            if (!ACCEPTED_EXTENSIONS.matcher(name).matches()) {
                throw new GltfException("it needs the extension " + name + ", and only scenes without it are read");
            }
        }
        JsonValue scene = root.item("scenes", root.wholeNumber("scene", 0));
        List<Node> nodes = nodes(scene.list("nodes"), upright, 0);
        if (triangles == 0) throw new GltfException("it has no triangles");
        if ((vertices + triangles) * BYTES_PER_ELEMENT > Runtime.getRuntime().maxMemory()) {
            throw new GltfException("its " + triangles + " triangles do not fit the heap; raise -Xmx, or simplify it");
        }
        var mesh = new MeshBuilder();
        nodes.forEach(node -> node.addTo(mesh));
        return mesh.build();
    }

    private List<Node> nodes(List<JsonValue> references, Transform parent, int depth) {
        if (depth > MAX_DEPTH) throw new GltfException("its nodes are nested over " + MAX_DEPTH + " deep");
        List<Node> nodes = new ArrayList<>();
        for (JsonValue reference : references) {
            JsonValue node = document.root().item("nodes", reference.wholeNumber());
            if (!visited.add(node.where())) {
                throw new GltfException(node.where() + " has two parents, or contains itself");
            }
            Transform transform = parent.then(Transform.of(node));
            List<Primitive> own =
                    node.has("mesh") ? meshes.computeIfAbsent(node.wholeNumber("mesh"), this::primitives) : List.of();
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
            throw new GltfException("it has over " + MAX_TRIANGLES + " triangles, " + MAX_VERTICES + " vertices or "
                    + MAX_PRIMITIVES + " primitives");
        }
    }
}
