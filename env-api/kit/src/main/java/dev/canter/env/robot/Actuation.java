package dev.canter.env.robot;

import java.util.OptionalDouble;

/**
 * How an actuator's control reaches what it drives: a joint, a tendon or a site. Positions, speeds and forces are those
 * of the driven part, behind the gear.
 *
 * @param body one that it moves
 * @param gear the force on the driven part for each unit of the actuator's own
 * @param controlPerUnit the control for each unit of a servo's target, or of a motor's force
 * @param controlOffset the control for a target of 0
 * @param defaultPosition that of the driven part in the default pose; empty if it has none, as for a thruster
 * @param minForce with {@code maxForce}, the joint's limits on the sum of its actuators' forces; infinite if it has
 *     none
 * @param enabled false if the model switches it off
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
        /** Also a position servo that integrates its control. */
        VELOCITY_SERVO,
        /** Such as a muscle, a damper or adhesion. */
        OTHER
    }

    /** The control that asks a servo for this position or speed. */
    public double control(double target) {
        return controlOffset + controlPerUnit * target;
    }
}
