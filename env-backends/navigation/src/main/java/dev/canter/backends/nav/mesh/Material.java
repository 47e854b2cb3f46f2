package dev.canter.backends.nav.mesh;

import org.jspecify.annotations.Nullable;

/**
 * The appearance of a triangle.
 *
 * @param color 0xRRGGBB, which multiplies the texture and the vertex colours
 * @param doubleSided whether the triangle is also visible from behind
 * @param lit whether it is shaded by its direction; a scan is not, as its colours already include the lighting
 */
public record Material(
        int color,
        @Nullable Texture texture,
        Texture.Wrap wrapU,
        Texture.Wrap wrapV,
        boolean doubleSided,
        boolean lit) {
    public static Material plain(int color) {
        return new Material(color, null, Texture.Wrap.REPEAT, Texture.Wrap.REPEAT, false, true);
    }
}
