package dev.canter.env.sim;

/** A part of a row's state that {@link SimBackend#view} can show. */
public enum Field {
    /** The joint positions. A free joint has seven: a position and a quaternion. */
    QPOS,
    /** The joint velocities. A free joint has six: linear in the world's frame, and angular in its body's. */
    QVEL,
    CTRL,
    TIME,
    /** The sensors' values in the last substep. */
    SENSOR_DATA,
    /** Each actuator's force or torque in the last substep. */
    ACTUATOR_FORCE,
    /** The sum of the contact forces on each body in the last substep, in the world's frame. */
    CONTACT_FORCE,
    /** The positions of all mocap bodies, and then their quaternions. */
    MOCAP;

    /** The number of values in one row. */
    public int width(SimModel model) {
        return switch (this) {
            case QPOS -> model.nq();
            case QVEL -> model.nv();
            case CTRL, ACTUATOR_FORCE -> model.actuators().size();
            case TIME -> 1;
            case SENSOR_DATA ->
                model.sensors().stream().mapToInt(SimModel.Sensor::width).sum();
            case CONTACT_FORCE -> 3 * model.bodies().size();
            case MOCAP -> 7 * model.mocapBodies().size();
        };
    }
}
