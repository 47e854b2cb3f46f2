package dev.canter.backends.robot.terms;

import dev.canter.common.BadInputException;
import dev.canter.env.robot.Actuation;
import dev.canter.env.robot.ObservationTerm.Signal;
import dev.canter.env.robot.Robot;
import dev.canter.env.robot.RowArray;
import dev.canter.env.sim.Field;
import dev.canter.env.sim.SimModel;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/**
 * Reads the position, velocity and force of the joint, tendon or site that an actuator drives. They differ from the
 * actuator's own values by its gear. Each returned function takes a row.
 */
final class DrivenParts {
    private DrivenParts() {}

    static double defaultPosition(Robot robot, int actuator) {
        return robot.mechanics()
                .actuators()
                .get(actuator)
                .defaultPosition()
                .orElseThrow(() -> new BadInputException("actuator " + name(robot, actuator)
                        + " drives nothing that has a position: use joint_effort for it"));
    }

    static IntToDoubleFunction position(Robot robot, int actuator) {
        return hingeOrSlide(robot, actuator)
                .map(joint -> column(robot.view(Field.QPOS), joint.qposIndex(), 1))
                .orElseGet(() -> column(robot.actuatorLengths(), actuator, inverseGear(robot, actuator)));
    }

    static IntToDoubleFunction velocity(Robot robot, int actuator) {
        return hingeOrSlide(robot, actuator)
                .map(joint -> column(robot.view(Field.QVEL), joint.qvelIndex(), 1))
                .orElseGet(() -> column(robot.actuatorVelocities(), actuator, inverseGear(robot, actuator)));
    }

    /**
     * MuJoCo's {@code actuator_force} ignores the joint's limit on the total force. This applies that limit, by scaling
     * the forces of all actuators on the joint by one factor.
     */
    static IntToDoubleFunction force(Robot robot, int actuator) {
        Actuation actuation = robot.mechanics().actuators().get(actuator);
        IntToDoubleFunction own = unlimitedForce(robot, actuator);
        if (Double.isInfinite(actuation.maxForce() - actuation.minForce())) return own;
        List<SimModel.Actuator> all = robot.model().actuators();
        IntToDoubleFunction[] onJoint = IntStream.range(0, all.size())
                .filter(other -> all.get(other).joint() == all.get(actuator).joint())
                .mapToObj(other -> unlimitedForce(robot, other))
                .toArray(IntToDoubleFunction[]::new);
        return row -> {
            double total = 0;
            for (IntToDoubleFunction force : onJoint) total += force.applyAsDouble(row);
            double share = total == 0 ? 1 : Math.clamp(total, actuation.minForce(), actuation.maxForce()) / total;
            return share * own.applyAsDouble(row);
        };
    }

    /** Combines a function for each of several actuators, such as {@link #force}, into one signal. */
    static Signal signal(int[] actuators, IntFunction<IntToDoubleFunction> ofActuator) {
        IntToDoubleFunction[] values =
                Arrays.stream(actuators).mapToObj(ofActuator).toArray(IntToDoubleFunction[]::new);
        return new Signal(values.length, (row, i) -> values[i].applyAsDouble(row));
    }

    /** Reports an actuator of another kind as unfit. If unfit terms are allowed, the result is then empty. */
    static Optional<Actuation> requireKind(Robot robot, int actuator, Actuation.Kind needed) {
        Actuation actuation = robot.mechanics().actuators().get(actuator);
        if (actuation.kind() == needed) return Optional.of(actuation);
        String advice = switch (actuation.kind()) {
            case MOTOR ->
                "it is a motor, so set kp and kd for a PD loop (only kd for joint_velocity), or use joint_effort";
            case POSITION_SERVO ->
                "it is a position servo with gains of its own, so use joint_position without kp and kd";
            case VELOCITY_SERVO -> "its control is a speed, so use joint_velocity without kd";
            case OTHER -> "its control is no force, position or speed, so use joint_effort";
        };
        String kind = needed.name().toLowerCase(Locale.ROOT).replace('_', ' ');
        robot.reportUnfit("actuator " + name(robot, actuator) + " is no " + kind + ": " + advice);
        return Optional.empty();
    }

    private static String name(Robot robot, int actuator) {
        String name = robot.model().actuators().get(actuator).name();
        return name.isEmpty() ? "number " + actuator : name;
    }

    private static IntToDoubleFunction unlimitedForce(Robot robot, int actuator) {
        double gear = robot.mechanics().actuators().get(actuator).gear();
        return column(robot.view(Field.ACTUATOR_FORCE), actuator, gear);
    }

    private static double inverseGear(Robot robot, int actuator) {
        double gear = robot.mechanics().actuators().get(actuator).gear();
        return gear == 0 ? 0 : 1 / gear;
    }

    private static Optional<SimModel.Joint> hingeOrSlide(Robot robot, int actuator) {
        return Optional.of(robot.model().actuators().get(actuator).joint())
                .filter(joint -> joint >= 0)
                .map(robot.model().joints()::get)
                .filter(joint -> joint.type() == SimModel.JointType.HINGE || joint.type() == SimModel.JointType.SLIDE);
    }

    private static IntToDoubleFunction column(RowArray array, int column, double factor) {
        return row -> factor * array.get(row, column);
    }
}
