package dev.canter.backends.robot.terms;

import dev.canter.env.robot.ActionTerm;
import dev.canter.env.robot.Actuation;
import dev.canter.env.robot.ObservationTerm.Reader;
import dev.canter.env.robot.Robot;
import dev.canter.env.robot.RowArray;
import java.util.Arrays;

/**
 * A PD controller that runs in each substep and sets the controls of motors. The target position is the default
 * position plus {@code positionScale} times the action, and the target velocity is {@code velocityScale} times it.
 */
final class PdLoop implements ActionTerm.Drive {
    private final int[] actuators;
    /** -1 for a motor whose gear or gain is negative, which would otherwise invert the feedback. */
    private final double[] signs;

    private final double[] defaultPositions;
    private final Reader positions;
    private final Reader velocities;
    private final RowArray gainFactors;
    private final double positionScale;
    private final double velocityScale;
    private final double kp;
    private final double kd;

    PdLoop(Robot robot, int[] actuators, double positionScale, double velocityScale, double kp, double kd) {
        signs = Arrays.stream(actuators)
                .mapToDouble(actuator -> DrivenParts.requireKind(robot, actuator, Actuation.Kind.MOTOR)
                        .map(motor -> Math.signum(motor.controlPerUnit()))
                        .orElse(1.0))
                .toArray();
        this.actuators = actuators;
        this.positionScale = positionScale;
        this.velocityScale = velocityScale;
        this.kp = kp;
        this.kd = kd;
        defaultPositions = Arrays.stream(actuators)
                .mapToDouble(actuator -> kp > 0 ? DrivenParts.defaultPosition(robot, actuator) : 0)
                .toArray();
        positions = DrivenParts.signal(actuators, each -> DrivenParts.position(robot, each))
                .reader();
        velocities = DrivenParts.signal(actuators, each -> DrivenParts.velocity(robot, each))
                .reader();
        gainFactors = robot.gainFactors();
    }

    @Override
    public int[] actuators() {
        return actuators;
    }

    @Override
    public double control(int row, int index, double action) {
        double positionError = defaultPositions[index] + positionScale * action - positions.value(row, index);
        double velocityError = velocityScale * action - velocities.value(row, index);
        double rowKp = kp * gainFactors.get(row, 2 * actuators[index]);
        double rowKd = kd * gainFactors.get(row, 2 * actuators[index] + 1);
        return signs[index] * (rowKp * positionError + rowKd * velocityError);
    }

    @Override
    public boolean eachSubstep() {
        return true;
    }
}
