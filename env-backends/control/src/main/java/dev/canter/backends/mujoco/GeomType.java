package dev.canter.backends.mujoco;

import dev.canter.backends.mujoco.binding.MjModel;
import dev.canter.backends.mujoco.binding.ModelArray;

/** The values of {@code mjtGeom} that a model can have, in their order. */
enum GeomType {
    PLANE,
    HEIGHT_FIELD,
    SPHERE,
    CAPSULE,
    ELLIPSOID,
    CYLINDER,
    BOX,
    MESH,
    DISTANCE_FIELD;

    private static final GeomType[] ALL = values();

    static GeomType of(MjModel model, int geom) {
        return ALL[model.integer(ModelArray.GEOM_TYPE, geom)];
    }
}
