package dev.canter.backends.mujoco;

import dev.canter.backends.mujoco.binding.DataArray;
import dev.canter.backends.mujoco.binding.MjData;
import dev.canter.backends.mujoco.binding.MjModel;
import dev.canter.backends.mujoco.binding.MjSize;
import dev.canter.backends.mujoco.binding.ModelArray;
import dev.canter.env.scene.Color;
import dev.canter.env.scene.Geometry;
import dev.canter.env.scene.Pose;
import dev.canter.env.scene.Solid;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/**
 * Converts a model's geoms to solids for drawing. It includes the geom groups that MuJoCo's viewer shows by default.
 */
final class GeomSolids {
    private static final int VISIBLE_GROUPS = 3;
    // mjNTEXROLE and mjTEXROLE_RGB: a material has one texture for each role.
    private static final int TEXTURE_ROLES = 10;
    private static final int BASE_COLOR = 1;
    private static final Color DEFAULT_COLOR = new Color(0.5, 0.5, 0.5);

    private final MeshCache meshes;
    private final Map<Integer, Color> materials = new HashMap<>();

    GeomSolids(MjModel original) {
        meshes = new MeshCache(original);
    }

    /** {@code mj_kinematics} must have been run on the data. */
    List<Solid> of(MjModel model, MjData data) {
        List<Solid> solids = new ArrayList<>();
        for (int geom = 0; geom < model.count(MjSize.NGEOM); geom++) {
            if (model.integer(ModelArray.GEOM_GROUP, geom) >= VISIBLE_GROUPS) continue;
            Color color = color(model, geom);
            if (color.alpha() > 0) solids.add(new Solid(shape(model, geom), pose(data, geom), color));
        }
        return solids;
    }

    private Geometry shape(MjModel model, int geom) {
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

    /** A geom takes its material's colour unless it sets one of its own. */
    private Color color(MjModel model, int geom) {
        Color own = rgba(model, ModelArray.GEOM_RGBA, geom);
        int material = model.integer(ModelArray.GEOM_MATID, geom);
        if (material < 0 || !own.equals(DEFAULT_COLOR)) return own;
        return materials.computeIfAbsent(material, _ -> material(model, material));
    }

    /** Textures are not drawn, so a material's colour is its tint times the mean colour of its texture. */
    private static Color material(MjModel model, int material) {
        Color tint = rgba(model, ModelArray.MAT_RGBA, material);
        int texture = model.integer(ModelArray.MAT_TEXID, TEXTURE_ROLES * material + BASE_COLOR);
        if (texture < 0) return tint;
        return new Color(
                tint.red() * mean(model, texture, 0),
                tint.green() * mean(model, texture, 1),
                tint.blue() * mean(model, texture, 2),
                tint.alpha());
    }

    private static double mean(MjModel model, int texture, int channel) {
        int channels = model.integer(ModelArray.TEX_NCHANNEL, texture);
        int first = model.integer(ModelArray.TEX_ADR, texture) + (channels < 3 ? 0 : channel);
        int texels = model.integer(ModelArray.TEX_WIDTH, texture) * model.integer(ModelArray.TEX_HEIGHT, texture);
        return IntStream.range(0, texels)
                .mapToDouble(texel -> model.number(ModelArray.TEX_DATA, first + channels * texel) / 255)
                .average()
                .orElse(1);
    }

    /** Clamps each channel, because MuJoCo accepts values outside 0 to 1. */
    private static Color rgba(MjModel model, ModelArray array, int row) {
        IntToDoubleFunction part = i -> Math.clamp(model.number(array, 4 * row + i), 0, 1);
        return new Color(part.applyAsDouble(0), part.applyAsDouble(1), part.applyAsDouble(2), part.applyAsDouble(3));
    }

    private static Pose pose(MjData data, int geom) {
        double[] q = data.geomQuaternion(geom);
        IntToDoubleFunction position = axis -> data.get(DataArray.GEOM_XPOS, 3 * geom + axis);
        return new Pose(
                position.applyAsDouble(0),
                position.applyAsDouble(1),
                position.applyAsDouble(2),
                q[0],
                q[1],
                q[2],
                q[3]);
    }
}
