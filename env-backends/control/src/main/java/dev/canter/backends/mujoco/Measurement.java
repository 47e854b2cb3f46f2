package dev.canter.backends.mujoco;

import dev.canter.backends.mujoco.binding.Count;

/**
 * Values for robot tasks. They are no part of a row's saved state, so viewing them does not change its layout.
 *
 * @hidden
 */
public enum Measurement {
    /** {@code actuator_length}. It always matches the positions, also after a row was loaded. */
    ACTUATOR_LENGTH(Count.NOUT),
    /** {@code actuator_velocity}. It always matches the velocities, also after a row was loaded. */
    ACTUATOR_VELOCITY(Count.NOUT),
    /** The sum of the sizes of each body's contact forces, in the last substep or after a reset. */
    CONTACT_LOAD(Count.NBODY),
    /** The greatest {@link #CONTACT_LOAD} of any substep since its reader last set it to 0. It needs that view too. */
    PEAK_CONTACT_LOAD(Count.NBODY);

    final Count width;

    Measurement(Count width) {
        this.width = width;
    }
}
