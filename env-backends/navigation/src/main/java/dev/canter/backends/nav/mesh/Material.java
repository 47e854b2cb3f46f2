package dev.canter.backends.nav.mesh;

import org.jspecify.annotations.Nullable;

/**
 * How triangles look.
 *
 * @param color as 0xRRGGBB, which tints the texture and the colours of the vertices
 * @param doubleSided whether they show from behind too
 * @param lit whether they are shaded by their direction; a scan has its light in its colours
 */
public record Material(
        int color,
        @Nullable Texture texture,
        Texture.Wrap across,
        Texture.Wrap down,
        boolean doubleSided,
        boolean lit) {
    public static Material plain(int color) {
        return new Material(color, null, Texture.Wrap.REPEAT, Texture.Wrap.REPEAT, false, true);
    }
}
