package dev.canter.backends.mujoco;

import dev.canter.backends.mujoco.binding.Count;
import dev.canter.backends.mujoco.binding.Data;
import dev.canter.backends.mujoco.binding.DataArray;
import dev.canter.backends.mujoco.binding.Model;
import dev.canter.backends.mujoco.binding.ModelArray;
import dev.canter.env.scene.Color;
import dev.canter.env.scene.Geometry;
import dev.canter.env.scene.Pose;
import dev.canter.env.scene.Solid;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/** What a model looks like: the geoms that MuJoCo's own viewer shows at first. */
final class Scenery {
    private static final int VISIBLE_GROUPS = 3;
    private static final int TEXTURE_ROLES = 10;
    private static final int BASE_COLOR = 1;
    private static final Color UNPAINTED = new Color(0.5, 0.5, 0.5);

    private final Meshes meshes;
    private final Map<Integer, Color> materials = new HashMap<>();

    Scenery(Model original) {
        meshes = new Meshes(original);
    }

    /** The data must hold the poses of the geoms. */
    List<Solid> solids(Model model, Data data) {
        List<Solid> solids = new ArrayList<>();
        for (int geom = 0; geom < model.count(Count.NGEOM); geom++) {
            if (model.integer(ModelArray.GEOM_GROUP, geom) >= VISIBLE_GROUPS) continue;
            Color color = color(model, geom);
            if (color.alpha() > 0) solids.add(new Solid(shape(model, geom), pose(data, geom), color));
        }
        return solids;
    }

    private Geometry shape(Model model, int geom) {
        double x = model.number(ModelArray.GEOM_SIZE, 3 * geom);
        double y = model.number(ModelArray.GEOM_SIZE, 3 * geom + 1);
        double z = model.number(ModelArray.GEOM_SIZE, 3 * geom + 2);
        return switch (GeomType.of(model, geom)) {
            case PLANE -> new Geometry.Floor(x, y);
            case SPHERE -> new Geometry.Sphere(x);
            case CAPSULE -> new Geometry.Capsule(x, y);
            case ELLIPSOID -> new Geometry.Ellipsoid(x, y, z);
            case CYLINDER -> new Geometry.Cylinder(x, y);
            case BOX -> new Geometry.Box(x, y, z);
            case HEIGHT_FIELD -> meshes.heightField(model.integer(ModelArray.GEOM_DATAID, geom));
            case MESH, DISTANCE_FIELD -> meshes.mesh(model.integer(ModelArray.GEOM_DATAID, geom));
        };
    }

    /** A geom's own colour wins over its material's. */
    private Color color(Model model, int geom) {
        Color own = rgba(model, ModelArray.GEOM_RGBA, geom);
        int material = model.integer(ModelArray.GEOM_MATID, geom);
        if (material < 0 || !own.equals(UNPAINTED)) return own;
        return materials.computeIfAbsent(material, _ -> material(model, material));
    }

    /** A texture counts by its mean colour. */
    private static Color material(Model model, int material) {
        Color tint = rgba(model, ModelArray.MAT_RGBA, material);
        int texture = model.integer(ModelArray.MAT_TEXID, TEXTURE_ROLES * material + BASE_COLOR);
        if (texture < 0) return tint;
        return new Color(
                tint.red() * mean(model, texture, 0),
                tint.green() * mean(model, texture, 1),
                tint.blue() * mean(model, texture, 2),
                tint.alpha());
    }

    private static double mean(Model model, int texture, int channel) {
        int channels = model.integer(ModelArray.TEX_NCHANNEL, texture);
        int first = model.integer(ModelArray.TEX_ADR, texture) + (channels < 3 ? 0 : channel);
        int texels = model.integer(ModelArray.TEX_WIDTH, texture) * model.integer(ModelArray.TEX_HEIGHT, texture);
        return IntStream.range(0, texels)
                .mapToDouble(texel -> model.number(ModelArray.TEX_DATA, first + channels * texel) / 255)
                .average()
                .orElse(1);
    }

    /** MuJoCo takes any numbers. */
    private static Color rgba(Model model, ModelArray array, int row) {
        IntToDoubleFunction part = i -> Math.clamp(model.number(array, 4 * row + i), 0, 1);
        return new Color(part.applyAsDouble(0), part.applyAsDouble(1), part.applyAsDouble(2), part.applyAsDouble(3));
    }

    private static Pose pose(Data data, int geom) {
        double[] m = new double[9];
        Arrays.setAll(m, i -> data.get(DataArray.GEOM_XMAT, 9 * geom + i));
        // Each row is the quaternion times four times one of its parts. The largest part divides best.
        double[][] products = {
            {1 + m[0] + m[4] + m[8], m[7] - m[5], m[2] - m[6], m[3] - m[1]},
            {m[7] - m[5], 1 + m[0] - m[4] - m[8], m[1] + m[3], m[2] + m[6]},
            {m[2] - m[6], m[1] + m[3], 1 - m[0] + m[4] - m[8], m[5] + m[7]},
            {m[3] - m[1], m[2] + m[6], m[5] + m[7], 1 - m[0] - m[4] + m[8]}
        };
        int best = 0;
        for (int i = 1; i < 4; i++) {
            if (products[i][i] > products[best][best]) best = i;
        }
        double[] q = products[best];
        double scale = 2 * Math.sqrt(q[best]);
        return new Pose(
                data.get(DataArray.GEOM_XPOS, 3 * geom),
                data.get(DataArray.GEOM_XPOS, 3 * geom + 1),
                data.get(DataArray.GEOM_XPOS, 3 * geom + 2),
                q[0] / scale,
                q[1] / scale,
                q[2] / scale,
                q[3] / scale);
    }
}
