package dev.canter.backends.robot.terms;

import static dev.canter.backends.robot.terms.Measures.ALL;

import dev.canter.common.internal.Problems;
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
     * Targets of default position + `scale` x action, for position servos. With `kp`, a PD loop drives motors to them
     * in each substep.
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
            double[] rest = Arrays.stream(selected)
                    .mapToDouble(actuator -> DrivenParts.defaultPosition(robot, actuator))
                    .toArray();
            return new Targets(selected, controls, scale, rest);
        }
    }

    /** Targets of `scale` x action, for velocity servos. With `kd`, a loop drives motors to them in each substep. */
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
            return kd > 0
                    ? new PdLoop(robot, selected, 0, scale, 0, kd)
                    : new Targets(
                            selected,
                            targetControls(robot, selected, Actuation.Kind.VELOCITY_SERVO),
                            scale,
                            new double[selected.length]);
        }
    }

    /** Controls of `scale` x action, for motors or any other actuator. */
    public record JointEffort(
            @Setting(ALL) List<String> actuators,
            @Setting("1") double scale) implements ActionTerm {
        public JointEffort {
            Measures.requirePositive("scale", scale);
        }

        @Override
        public Drive build(Robot robot) {
            int[] selected = Selections.enabledActuators(robot, actuators);
            return new Controls(selected, scale);
        }
    }

    /** Each actuator's control for a target. One of another kind that is kept takes the target as its control. */
    private static DoubleUnaryOperator[] targetControls(Robot robot, int[] actuators, Actuation.Kind kind) {
        return Arrays.stream(actuators)
                .mapToObj(actuator -> DrivenParts.require(robot, actuator, kind)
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
