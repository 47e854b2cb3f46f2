package dev.canter.backends.nav.mesh;

import java.util.List;

/**
 * Triangles, whose corners go anticlockwise as seen from their front. It is shared, so its arrays must not be written.
 *
 * @param positions x, y and z of each vertex
 * @param texels u and v of each vertex
 * @param tints 0xRRGGBB of each vertex
 * @param corners three vertices for each triangle
 * @param looks for each triangle, its place in {@code materials}
 */
@SuppressWarnings("ArrayRecordComponent") // never compared
public record Mesh(
        float[] positions,
        float[] texels,
        int[] tints,
        int[] corners,
        int[] looks,
        List<Material> materials,
        List<Thing> things,
        Box bounds) {

    public int triangles() {
        return looks.length;
    }

    /** One coordinate of a triangle's first, second or third corner. */
    public float at(int triangle, int corner, int axis) {
        return positions[3 * corners[3 * triangle + corner] + axis];
    }

    public Material material(int triangle) {
        return materials.get(looks[triangle]);
    }

    /** Decodes the textures, or says which one cannot be. */
    public void requireTextures() {
        for (Material material : materials) {
            Texture texture = material.texture();
            if (texture != null) texture.require();
        }
    }
}
