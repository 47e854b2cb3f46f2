package dev.canter.backends.mujoco;

import dev.canter.backends.mujoco.binding.MjModel;
import dev.canter.backends.mujoco.binding.ModelArray;
import dev.canter.env.robot.Actuation;

/**
 * Reads and changes how an actuator's force depends on its control. For servos and most motors MuJoCo computes
 * {@code gain * input + bias - kp * length - kd * velocity}, where the input is the control or the activation, and the
 * last three coefficients are in {@code actuator_biasprm}. Gains are negated as {@code 0 - x}, which never gives -0.0.
 */
final class ForceLaw {
    /** The values that each actuator has in {@code actuator_gainprm} and in {@code actuator_biasprm}. */
    private static final int PARAMETERS = 10;

    // Values of mjtGain, mjtBias, mjtDyn and mjtCtrlInput.
    private static final int FIXED_GAIN = 0;
    private static final int DC_MOTOR_GAIN = 3;
    private static final int PID_GAIN = 5;
    private static final int AFFINE_BIAS = 1;
    private static final int INTEGRATOR = 1;
    private static final int EXACT_FILTER = 3;
    private static final int POSITION_INPUT = 1;
    private static final int VELOCITY_INPUT = 2;

    private ForceLaw() {}

    static Actuation.Kind kind(MjModel model, int actuator) {
        int gainType = model.integer(ModelArray.ACTUATOR_GAINTYPE, actuator);
        if (gainType == PID_GAIN || gainType == DC_MOTOR_GAIN) {
            return switch (model.integer(ModelArray.ACTUATOR_CTRLSPEC, actuator)) {
                case POSITION_INPUT -> Actuation.Kind.POSITION_SERVO;
                case VELOCITY_INPUT -> Actuation.Kind.VELOCITY_SERVO;
                default -> Actuation.Kind.MOTOR;
            };
        }
        int dynamics = model.integer(ModelArray.ACTUATOR_DYNTYPE, actuator);
        if (gainType != FIXED_GAIN || gain(model, actuator) == 0 || dynamics > EXACT_FILTER) {
            return Actuation.Kind.OTHER;
        }
        boolean spring = kp(model, actuator) > 0;
        if (dynamics == INTEGRATOR) return spring ? Actuation.Kind.VELOCITY_SERVO : Actuation.Kind.OTHER;
        if (spring) return Actuation.Kind.POSITION_SERVO;
        return kd(model, actuator) > 0 ? Actuation.Kind.VELOCITY_SERVO : Actuation.Kind.MOTOR;
    }

    /** The control for each unit of a servo's own length or velocity, or of a motor's own force. */
    static double controlPerUnit(MjModel model, int actuator) {
        double gain = gain(model, actuator);
        if (!hasFixedGain(model, actuator) || gain == 0) return 1;
        if (kp(model, actuator) > 0) return kp(model, actuator) / gain;
        return kd(model, actuator) > 0 ? 1 : 1 / gain;
    }

    /** The control that cancels a servo's constant bias. It is 0 for an integrator, whose control is a rate. */
    static double controlOffset(MjModel model, int actuator) {
        boolean integrates = model.integer(ModelArray.ACTUATOR_DYNTYPE, actuator) == INTEGRATOR;
        return integrates || !hasGains(model, actuator) ? 0 : -bias(model, actuator, 0) / gain(model, actuator);
    }

    static boolean hasGains(MjModel model, int actuator) {
        return kp(model, actuator) > 0 || kd(model, actuator) != 0;
    }

    /** Whether the force is {@code kp * (input - length) - kd * velocity}, plus any constant. */
    static boolean isPlainPositionServo(MjModel model, int actuator) {
        return kp(model, actuator) > 0 && kp(model, actuator) == gain(model, actuator);
    }

    /** The stiffness of a position servo, and otherwise 0. */
    static double kp(MjModel model, int actuator) {
        return isAffine(model, actuator) ? Math.max(0, 0 - bias(model, actuator, 1)) : 0;
    }

    /** The damping of a position or velocity servo, and otherwise 0. */
    static double kd(MjModel model, int actuator) {
        if (!isAffine(model, actuator)) return 0;
        double damping = 0 - bias(model, actuator, 2);
        boolean velocityServo = bias(model, actuator, 1) == 0 && damping == gain(model, actuator);
        return kp(model, actuator) > 0 || velocityServo ? damping : 0;
    }

    /** Sets a position servo's stiffness in a copy of {@code original}. Each control still means the same target. */
    static void setKp(MjModel original, MjModel copy, int actuator, double kp) {
        if (kp(original, actuator) == 0) return;
        scaleInput(original, copy, actuator, kp(original, actuator), kp);
        copy.set(ModelArray.ACTUATOR_BIASPRM, PARAMETERS * actuator + 1, 0 - kp);
    }

    /** Sets a servo's damping in a copy of {@code original}. Each control still means the same target. */
    static void setKd(MjModel original, MjModel copy, int actuator, double kd) {
        if (!hasGains(original, actuator)) return;
        if (kp(original, actuator) == 0) scaleInput(original, copy, actuator, kd(original, actuator), kd);
        copy.set(ModelArray.ACTUATOR_BIASPRM, PARAMETERS * actuator + 2, 0 - kd);
    }

    private static void scaleInput(MjModel original, MjModel copy, int actuator, double from, double to) {
        copy.set(ModelArray.ACTUATOR_GAINPRM, PARAMETERS * actuator, gain(original, actuator) / from * to);
        copy.set(ModelArray.ACTUATOR_BIASPRM, PARAMETERS * actuator, bias(original, actuator, 0) / from * to);
    }

    private static boolean isAffine(MjModel model, int actuator) {
        return hasFixedGain(model, actuator)
                && gain(model, actuator) != 0
                && model.integer(ModelArray.ACTUATOR_BIASTYPE, actuator) == AFFINE_BIAS;
    }

    private static boolean hasFixedGain(MjModel model, int actuator) {
        return model.integer(ModelArray.ACTUATOR_GAINTYPE, actuator) == FIXED_GAIN;
    }

    private static double gain(MjModel model, int actuator) {
        return model.number(ModelArray.ACTUATOR_GAINPRM, PARAMETERS * actuator);
    }

    private static double bias(MjModel model, int actuator, int index) {
        return model.number(ModelArray.ACTUATOR_BIASPRM, PARAMETERS * actuator + index);
    }
}
