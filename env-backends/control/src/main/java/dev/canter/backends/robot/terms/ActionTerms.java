package dev.canter.backends.robot.terms;

import static dev.canter.backends.robot.terms.Selections.ALL;

import dev.canter.common.validation.Problems;
import dev.canter.config.Setting;
import dev.canter.env.robot.ActionTerm;
import dev.canter.env.robot.Actuation;
import dev.canter.env.robot.Robot;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleUnaryOperator;

/** The built-in entries of {@code env.actions}. */
public final class ActionTerms {
    private ActionTerms() {}

    /**
     * Sets the target of position servos to the default position + `scale` x action. With `kp`, it drives motors to
     * that target instead, by a PD loop in each substep.
     */
    public record JointPosition(
            @Setting(ALL) List<String> actuators,
            @Setting("0.25") double scale,
            @Setting("0") double kp,
            @Setting("0") double kd)
            implements ActionTerm {
        public JointPosition {
            new Problems()
                    .positive("scale", scale)
                    .notNegative("kp", kp)
                    .notNegative("kd", kd)
                    .require(kd == 0 || kp > 0, "kd", kd, "0 unless kp is set")
                    .throwIfAny();
        }

        @Override
        public Drive build(Robot robot) {
            int[] selected = Selections.enabledActuators(robot, actuators);
            if (kp > 0) return new PdLoop(robot, selected, scale, 0, kp, kd);
            DoubleUnaryOperator[] controls = targetControls(robot, selected, Actuation.Kind.POSITION_SERVO);
            double[] defaults = Arrays.stream(selected)
                    .mapToDouble(actuator -> DrivenParts.defaultPosition(robot, actuator))
                    .toArray();
            return new Targets(selected, controls, scale, defaults);
        }
    }

    /**
     * Sets the target of velocity servos to `scale` x action. With `kd`, it drives motors to that target instead, by a
     * feedback loop in each substep.
     */
    public record JointVelocity(
            @Setting(ALL) List<String> actuators,
            @Setting("1") double scale,
            @Setting("0") double kd) implements ActionTerm {
        public JointVelocity {
            new Problems().positive("scale", scale).notNegative("kd", kd).throwIfAny();
        }

        @Override
        public Drive build(Robot robot) {
            int[] selected = Selections.enabledActuators(robot, actuators);
            if (kd > 0) return new PdLoop(robot, selected, 0, scale, 0, kd);
            DoubleUnaryOperator[] controls = targetControls(robot, selected, Actuation.Kind.VELOCITY_SERVO);
            return new Targets(selected, controls, scale, new double[selected.length]);
        }
    }

    /** Sets the control of motors, or of any other actuators, to `scale` x action. */
    public record JointEffort(
            @Setting(ALL) List<String> actuators,
            @Setting("1") double scale) implements ActionTerm {
        public JointEffort {
            TermFunctions.requirePositive("scale", scale);
        }

        @Override
        public Drive build(Robot robot) {
            return new Controls(Selections.enabledActuators(robot, actuators), scale);
        }
    }

    /**
     * For each servo, the function from a target to its control. An unfit actuator that is allowed gets the identity.
     */
    private static DoubleUnaryOperator[] targetControls(Robot robot, int[] actuators, Actuation.Kind kind) {
        return Arrays.stream(actuators)
                .mapToObj(actuator -> DrivenParts.requireKind(robot, actuator, kind)
                        .<DoubleUnaryOperator>map(servo -> servo::control)
                        .orElse(DoubleUnaryOperator.identity()))
                .toArray(DoubleUnaryOperator[]::new);
    }

    @SuppressWarnings("ArrayRecordComponent") // never compared
    private record Targets(int[] actuators, DoubleUnaryOperator[] controls, double scale, double[] offsets)
            implements ActionTerm.Drive {
        @Override
        public double control(int row, int index, double action) {
            return controls[index].applyAsDouble(offsets[index] + scale * action);
        }
    }

    @SuppressWarnings("ArrayRecordComponent") // never compared
    private record Controls(int[] actuators, double scale) implements ActionTerm.Drive {
        @Override
        public double control(int row, int index, double action) {
            return scale * action;
        }
    }
}
