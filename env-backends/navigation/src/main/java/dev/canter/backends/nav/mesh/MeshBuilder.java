package dev.canter.backends.nav.mesh;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Builds a {@link Mesh} from vertices, triangles and boxes. */
public final class MeshBuilder {
    public static final int WHITE = 0xffffff;

    /** The corners of each face of a box. Bits 0, 1 and 2 of a corner choose the maximum in x, y and z. */
    private static final int[][] FACES = {
        {0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4}, {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}
    };

    private final Map<Material, Integer> materials = new LinkedHashMap<>();
    private final List<SceneObject> objects = new ArrayList<>();
    private float[] positions = new float[3 * 256];
    private float[] texCoords = new float[2 * 256];
    private int[] vertexColors = new int[256];
    private int[] corners = new int[3 * 256];
    private int[] materialIndices = new int[256];
    private int vertices;
    private int triangles;
    private int materialIndex;

    /** Sets the material of the triangles that follow. */
    public MeshBuilder use(Material material) {
        materialIndex = materials.computeIfAbsent(material, _ -> materials.size());
        return this;
    }

    public int vertices() {
        return vertices;
    }

    /** Adds a vertex, and returns its number. */
    public int vertex(double x, double y, double z, double u, double v, int color) {
        if (vertices == vertexColors.length) {
            positions = Arrays.copyOf(positions, 6 * vertices);
            texCoords = Arrays.copyOf(texCoords, 4 * vertices);
            vertexColors = Arrays.copyOf(vertexColors, 2 * vertices);
        }
        positions[3 * vertices] = (float) x;
        positions[3 * vertices + 1] = (float) y;
        positions[3 * vertices + 2] = (float) z;
        texCoords[2 * vertices] = (float) u;
        texCoords[2 * vertices + 1] = (float) v;
        vertexColors[vertices] = color;
        return vertices++;
    }

    public int vertex(double x, double y, double z) {
        return vertex(x, y, z, 0, 0, WHITE);
    }

    public void triangle(int a, int b, int c) {
        if (triangles == materialIndices.length) {
            corners = Arrays.copyOf(corners, 6 * triangles);
            materialIndices = Arrays.copyOf(materialIndices, 2 * triangles);
        }
        corners[3 * triangles] = a;
        corners[3 * triangles + 1] = b;
        corners[3 * triangles + 2] = c;
        materialIndices[triangles++] = materialIndex;
    }

    public void quad(int a, int b, int c, int d) {
        triangle(a, b, c);
        triangle(a, c, d);
    }

    public MeshBuilder box(Box box) {
        int first = vertices;
        for (int bits = 0; bits < 8; bits++) {
            vertex(
                    (bits & 1) == 0 ? box.minX() : box.maxX(),
                    (bits & 2) == 0 ? box.minY() : box.maxY(),
                    (bits & 4) == 0 ? box.minZ() : box.maxZ());
        }
        for (int[] face : FACES) quad(first + face[0], first + face[1], first + face[2], first + face[3]);
        return this;
    }

    /** Adds a horizontal rectangle with the x and z of a box, which faces up or down. */
    public MeshBuilder rectangle(Box outline, double y, boolean up) {
        int a = vertex(outline.minX(), y, outline.minZ());
        int b = vertex(outline.minX(), y, outline.maxZ());
        int c = vertex(outline.maxX(), y, outline.maxZ());
        int d = vertex(outline.maxX(), y, outline.minZ());
        quad(a, up ? b : d, c, up ? d : b);
        return this;
    }

    /** Declares the vertices from {@code firstVertex} to the latest one as a named object. */
    public void name(String name, int firstVertex) {
        if (firstVertex < vertices) objects.add(new SceneObject(name, boundsFrom(firstVertex)));
    }

    public Mesh build() {
        if (materials.isEmpty()) use(Material.plain(WHITE));
        return new Mesh(
                Arrays.copyOf(positions, 3 * vertices),
                Arrays.copyOf(texCoords, 2 * vertices),
                Arrays.copyOf(vertexColors, vertices),
                Arrays.copyOf(corners, 3 * triangles),
                Arrays.copyOf(materialIndices, triangles),
                List.copyOf(materials.keySet()),
                List.copyOf(objects),
                boundsFrom(0));
    }

    private Box boundsFrom(int firstVertex) {
        Box bounds = Box.EMPTY;
        for (int at = 3 * firstVertex; at < 3 * vertices; at += 3) {
            float x = positions[at];
            float y = positions[at + 1];
            float z = positions[at + 2];
            bounds = bounds.join(new Box(x, y, z, x, y, z));
        }
        return bounds;
    }
}
