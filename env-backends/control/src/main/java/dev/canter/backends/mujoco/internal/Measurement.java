package dev.canter.backends.mujoco.internal;

import dev.canter.backends.mujoco.binding.MjSize;

/**
 * Values that the MuJoCo engine computes for robot tasks on request. They are not saved with a row, so adding a term
 * that reads one does not change the layout of the saved state.
 */
public enum Measurement {
    /** {@code actuator_length}. It always matches the positions, also after a row was loaded. */
    ACTUATOR_LENGTH(MjSize.NOUT),
    /** {@code actuator_velocity}. It always matches the velocities, also after a row was loaded. */
    ACTUATOR_VELOCITY(MjSize.NOUT),
    /** The sum of the magnitudes of each body's contact forces, in the last substep or after a reset. */
    CONTACT_LOAD(MjSize.NBODY),
    /** The greatest {@link #CONTACT_LOAD} of any substep since the reader set it to 0. Request both or neither. */
    PEAK_CONTACT_LOAD(MjSize.NBODY);

    /** The number of values in a row. */
    public final MjSize width;

    Measurement(MjSize width) {
        this.width = width;
    }
}
