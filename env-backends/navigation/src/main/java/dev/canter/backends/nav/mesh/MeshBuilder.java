package dev.canter.backends.nav.mesh;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Gathers a {@link Mesh}. */
public final class MeshBuilder {
    public static final int WHITE = 0xffffff;

    /** The corners of a box's faces, whose bits choose the high end in x, y and z. */
    private static final int[][] FACES = {
        {0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4}, {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}
    };

    private final Map<Material, Integer> materials = new LinkedHashMap<>();
    private final List<Thing> things = new ArrayList<>();
    private float[] positions = new float[3 * 256];
    private float[] texels = new float[2 * 256];
    private int[] tints = new int[256];
    private int[] corners = new int[3 * 256];
    private int[] looks = new int[256];
    private int vertices;
    private int triangles;
    private int look;

    /** Sets the material of the triangles that follow. */
    public MeshBuilder use(Material material) {
        look = materials.computeIfAbsent(material, _ -> materials.size());
        return this;
    }

    public int vertices() {
        return vertices;
    }

    /** Returns its number. */
    public int vertex(double x, double y, double z, double u, double v, int tint) {
        if (vertices == tints.length) {
            positions = Arrays.copyOf(positions, 6 * vertices);
            texels = Arrays.copyOf(texels, 4 * vertices);
            tints = Arrays.copyOf(tints, 2 * vertices);
        }
        positions[3 * vertices] = (float) x;
        positions[3 * vertices + 1] = (float) y;
        positions[3 * vertices + 2] = (float) z;
        texels[2 * vertices] = (float) u;
        texels[2 * vertices + 1] = (float) v;
        tints[vertices] = tint;
        return vertices++;
    }

    public int vertex(double x, double y, double z) {
        return vertex(x, y, z, 0, 0, WHITE);
    }

    public void triangle(int a, int b, int c) {
        if (triangles == looks.length) {
            corners = Arrays.copyOf(corners, 6 * triangles);
            looks = Arrays.copyOf(looks, 2 * triangles);
        }
        corners[3 * triangles] = a;
        corners[3 * triangles + 1] = b;
        corners[3 * triangles + 2] = c;
        looks[triangles++] = look;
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

    /** A level rectangle over a box's plan, which faces up or down. */
    public MeshBuilder sheet(Box plan, double y, boolean up) {
        int a = vertex(plan.minX(), y, plan.minZ());
        int b = vertex(plan.minX(), y, plan.maxZ());
        int c = vertex(plan.maxX(), y, plan.maxZ());
        int d = vertex(plan.maxX(), y, plan.minZ());
        quad(a, up ? b : d, c, up ? d : b);
        return this;
    }

    /** Names all that has been added since there were so many {@link #vertices()}. */
    public void name(String name, int firstVertex) {
        if (firstVertex < vertices) things.add(new Thing(name, boundsFrom(firstVertex)));
    }

    public Mesh build() {
        if (materials.isEmpty()) use(Material.plain(WHITE));
        return new Mesh(
                Arrays.copyOf(positions, 3 * vertices),
                Arrays.copyOf(texels, 2 * vertices),
                Arrays.copyOf(tints, vertices),
                Arrays.copyOf(corners, 3 * triangles),
                Arrays.copyOf(looks, triangles),
                List.copyOf(materials.keySet()),
                List.copyOf(things),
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
