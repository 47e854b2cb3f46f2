package dev.canter.backends.mujoco;

import dev.canter.backends.mujoco.binding.DataArray;

/**
 * Arrays of MuJoCo's {@code mjData} that {@link MujocoEngine#view(Quantity, int)} offers, for tasks that are defined in
 * terms of them. After a step they are as MuJoCo leaves them: one substep behind the positions and velocities.
 */
public enum Quantity {
    /** {@code xpos}: 3 for each body. */
    BODY_POSITION(DataArray.XPOS),
    /** {@code xipos}: 3 for each body. */
    BODY_CENTER(DataArray.XIPOS),
    /** {@code cinert}: 10 for each body. */
    BODY_INERTIA(DataArray.CINERT),
    /** {@code cvel}: 6 for each body. */
    BODY_VELOCITY(DataArray.CVEL),
    /** {@code cfrc_ext}: 6 for each body, and all 0 after a reset. */
    EXTERNAL_FORCE(DataArray.CFRC_EXT),
    /** {@code qfrc_actuator}: one for each velocity. */
    JOINT_ACTUATION(DataArray.QFRC_ACTUATOR);

    final DataArray array;

    Quantity(DataArray array) {
        this.array = array;
    }
}
