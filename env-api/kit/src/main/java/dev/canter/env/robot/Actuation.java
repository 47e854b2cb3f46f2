package dev.canter.env.robot;

import java.util.OptionalDouble;

/**
 * How an actuator's control acts on the part that it drives: a joint, a tendon or a site. Positions, speeds and forces
 * here are those of the driven part, after the gear ratio is applied.
 *
 * @param body a body that the actuator moves
 * @param gear the force on the driven part for each unit of the actuator's own force
 * @param controlPerUnit the control for each unit of a servo's target, or of a motor's force
 * @param controlOffset the control for a target of 0
 * @param defaultPosition the driven part's position in the default pose; empty if it has none, as for a thruster
 * @param minForce with {@code maxForce}, the joint's limits on its actuators' total force; infinite without limits
 * @param enabled false if the model switches the actuator off
 */
public record Actuation(
        Kind kind,
        int body,
        double gear,
        double controlPerUnit,
        double controlOffset,
        OptionalDouble defaultPosition,
        double minForce,
        double maxForce,
        boolean enabled) {
    /** What the control stands for. */
    public enum Kind {
        MOTOR,
        POSITION_SERVO,
        /** Includes a position servo that integrates its control. */
        VELOCITY_SERVO,
        /** Such as a muscle, a damper or adhesion. */
        OTHER
    }

    /** The control that sets a servo's target to this position or speed. */
    public double control(double target) {
        return controlOffset + controlPerUnit * target;
    }
}
