package dev.canter.backends.nav.mesh;

import java.util.List;

/**
 * A triangle mesh. Corners go anticlockwise as seen from the front. Threads share it, so its arrays must not be
 * changed.
 *
 * @param positions x, y and z of each vertex
 * @param texCoords u and v of each vertex
 * @param vertexColors 0xRRGGBB of each vertex
 * @param corners three vertex numbers for each triangle
 * @param materialIndices for each triangle, an index into {@code materials}
 */
@SuppressWarnings("ArrayRecordComponent") // never compared
public record Mesh(
        float[] positions,
        float[] texCoords,
        int[] vertexColors,
        int[] corners,
        int[] materialIndices,
        List<Material> materials,
        List<SceneObject> objects,
        Box bounds) {

    public int triangles() {
        return materialIndices.length;
    }

    /** One coordinate of a triangle's first, second or third corner. */
    public float at(int triangle, int corner, int axis) {
        return positions[3 * corners[3 * triangle + corner] + axis];
    }

    /** One coordinate of the edge from a triangle's first corner to another. */
    public double edge(int triangle, int corner, int axis) {
        return at(triangle, corner, axis) - at(triangle, 0, axis);
    }

    public Material material(int triangle) {
        return materials.get(materialIndices[triangle]);
    }

    /** Decodes all textures, and throws for the first one that cannot be decoded. */
    public void requireTextures() {
        for (Material material : materials) {
            Texture texture = material.texture();
            if (texture != null) texture.require();
        }
    }
}
