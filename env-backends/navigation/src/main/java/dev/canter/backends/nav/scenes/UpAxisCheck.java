package dev.canter.backends.nav.scenes;

import dev.canter.backends.nav.floor.AgentBody;
import dev.canter.backends.nav.floor.Floor;
import dev.canter.backends.nav.gltf.StageConfig;
import dev.canter.backends.nav.mesh.Box;
import dev.canter.backends.nav.mesh.Mesh;
import dev.canter.common.BadInputException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;

/** Refuses a scene whose up axis is not stated, if turning it the other way up gives more than twice the floor. */
final class UpAxisCheck {
    private static final String Y_UP = "{\"up\": [0, 1, 0]}";
    private static final String Z_UP = "{\"up\": [0, 0, 1]}";

    private UpAxisCheck() {}

    /** {@code area} is the {@link Floor#episodeArea()} of the scene as it was loaded. */
    static void requireUpright(Path file, Mesh mesh, AgentBody body, double area) {
        var stage = new StageConfig(file);
        if (stage.statesUp()) return;
        boolean zUp = stage.assumesZ();
        double other = areaIfAbove(2 * area, turned(mesh, zUp), body);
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

    /** The episode area of a mesh, or 0 if a quick bound shows that it is no more than {@code threshold}. */
    private static double areaIfAbove(double threshold, Mesh mesh, AgentBody body) {
        if (Floor.maxArea(mesh, body) <= threshold) return 0;
        try {
            return new Floor(mesh, body).episodeArea();
        } catch (BadInputException tooManyLayers) {
            // On its side, a large building has more floors than the limit: each of its walls becomes one.
            return 0;
        }
    }

    /** The mesh as it would have been loaded with the other up axis, which is a quarter turn about x. */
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
                mesh.texCoords(),
                mesh.vertexColors(),
                mesh.corners(),
                mesh.materialIndices(),
                mesh.materials(),
                List.of(),
                bounds);
    }
}
