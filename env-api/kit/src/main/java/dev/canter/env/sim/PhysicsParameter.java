package dev.canter.env.sim;

import java.util.List;

/**
 * A physical constant that a reset can set for each row, as in domain randomisation. The names follow MuJoCo's. A row
 * keeps its value until a later reset replaces it.
 */
public enum PhysicsParameter {
    GRAVITY(false),
    BODY_MASS(true),
    /** The centre of mass, in the body's frame. */
    BODY_IPOS(false),
    BODY_INERTIA(true),
    BODY_IQUAT(false),
    DOF_ARMATURE(true),
    DOF_DAMPING(true),
    DOF_FRICTION_LOSS(true),
    GEOM_FRICTION(true),
    GEOM_SIZE(true),
    GEOM_SOLREF(false),
    GEOM_SOLIMP(true),
    KP(true),
    KD(true),
    /** Five coefficients for each contact pair that the model lists. The first two are for sliding. */
    PAIR_FRICTION(true);

    final boolean neverNegative;

    PhysicsParameter(boolean neverNegative) {
        this.neverNegative = neverNegative;
    }

    /** The number of values in one row. */
    public int width(SimModel model) {
        return switch (this) {
            case GRAVITY -> 3;
            case BODY_MASS -> model.bodies().size();
            case BODY_IPOS, BODY_INERTIA -> 3 * model.bodies().size();
            case BODY_IQUAT -> 4 * model.bodies().size();
            case DOF_ARMATURE, DOF_DAMPING, DOF_FRICTION_LOSS -> model.nv();
            case GEOM_FRICTION, GEOM_SIZE -> 3 * model.geoms().size();
            case GEOM_SOLREF -> 2 * model.geoms().size();
            case GEOM_SOLIMP -> 5 * model.geoms().size();
            case KP, KD -> model.actuators().size();
            case PAIR_FRICTION -> model.defaults().getOrDefault(this, List.of()).size();
        };
    }
}
