package dev.canter.backends.nav.scenes;

import dev.canter.backends.nav.floor.Body;
import dev.canter.backends.nav.floor.Floor;
import dev.canter.backends.nav.gltf.StageConfig;
import dev.canter.backends.nav.mesh.Box;
import dev.canter.backends.nav.mesh.Mesh;
import dev.canter.common.BadInputException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;

/** Refuses a scene that lies on its side because nothing says which way is up in it. */
final class UpAxisCheck {
    private static final String Y_UP = "{\"up\": [0, 1, 0]}";
    private static final String Z_UP = "{\"up\": [0, 0, 1]}";

    private UpAxisCheck() {}

    /** {@code area} is the scene's {@linkplain Floor#episodeArea() floor} as it was loaded. */
    static void requireUpright(Path file, Mesh mesh, Body body, double area) {
        var stage = new StageConfig(file);
        if (stage.statesUp()) return;
        boolean zUp = stage.assumesZ();
        double other = floorAbove(2 * area, turned(mesh, zUp), body);
        if (other <= 2 * area) return;
        throw new BadInputException(String.format(
                Locale.ROOT,
                "the scene %s seems to lie on its side: it has %.0f square metres of floor with %s up, as Habitat"
                        + " takes this file, and %.0f with %s up. Write %s into %s, or %s if it is upright as it is",
                file,
                area,
                zUp ? "+z" : "+y",
                other,
                zUp ? "+y" : "+z",
                zUp ? Y_UP : Z_UP,
                StageConfig.fileOf(file),
                zUp ? Z_UP : Y_UP));
    }

    /** The area of a mesh's floor, or 0 if it plainly has no more than {@code least}, which saves building its grid. */
    private static double floorAbove(double least, Mesh mesh, Body body) {
        if (Floor.mostArea(mesh, body) <= least) return 0;
        try {
            return Floor.episodeArea(mesh, body);
        } catch (BadInputException tooManyLayers) {
            // The many walls of a large building, turned into floors.
            return 0;
        }
    }

    /** A quarter turn about x, from +z up to +y up or back. */
    private static Mesh turned(Mesh mesh, boolean fromZ) {
        int sign = fromZ ? 1 : -1;
        float[] positions = mesh.positions().clone();
        for (int at = 0; at < positions.length; at += 3) {
            positions[at + 1] = -sign * mesh.positions()[at + 2];
            positions[at + 2] = sign * mesh.positions()[at + 1];
        }
        Box box = mesh.bounds();
        Box bounds = Box.between(
                box.minX(), -sign * box.minZ(), sign * box.minY(), box.maxX(), -sign * box.maxZ(), sign * box.maxY());
        return new Mesh(
                positions,
                mesh.texels(),
                mesh.tints(),
                mesh.corners(),
                mesh.looks(),
                mesh.materials(),
                List.of(),
                bounds);
    }
}
