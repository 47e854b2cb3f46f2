package dev.canter.backends.robot.terms;

import dev.canter.env.robot.ActionTerm;
import dev.canter.env.robot.Actuation;
import dev.canter.env.robot.Robot;
import dev.canter.env.robot.RowArray;
import java.util.Arrays;
import java.util.function.IntToDoubleFunction;

/** Drives motors towards a position and a velocity that follow from the action. */
final class PdLoop implements ActionTerm.Drive {
    private final int[] actuators;
    /** -1 where a gear or a gain is negative, and would turn the feedback round. */
    private final double[] signs;

    private final double[] rest;
    private final IntToDoubleFunction[] positions;
    private final IntToDoubleFunction[] velocities;
    private final RowArray factors;
    private final double positionScale;
    private final double velocityScale;
    private final double kp;
    private final double kd;

    PdLoop(Robot robot, int[] actuators, double positionScale, double velocityScale, double kp, double kd) {
        signs = Arrays.stream(actuators)
                .mapToDouble(actuator -> DrivenParts.require(robot, actuator, Actuation.Kind.MOTOR)
                        .map(motor -> Math.signum(motor.controlPerUnit()))
                        .orElse(1.0))
                .toArray();
        this.actuators = actuators;
        this.positionScale = positionScale;
        this.velocityScale = velocityScale;
        this.kp = kp;
        this.kd = kd;
        rest = Arrays.stream(actuators)
                .mapToDouble(actuator -> kp > 0 ? DrivenParts.defaultPosition(robot, actuator) : 0)
                .toArray();
        positions = Arrays.stream(actuators)
                .mapToObj(actuator -> DrivenParts.position(robot, actuator))
                .toArray(IntToDoubleFunction[]::new);
        velocities = DrivenParts.velocities(robot, actuators);
        factors = robot.gainFactors();
    }

    @Override
    public int[] actuators() {
        return actuators;
    }

    @Override
    public double control(int row, int index, double action) {
        double behind = rest[index] + positionScale * action - positions[index].applyAsDouble(row);
        double slower = velocityScale * action - velocities[index].applyAsDouble(row);
        int gains = 2 * actuators[index];
        return signs[index] * (kp * factors.get(row, gains) * behind + kd * factors.get(row, gains + 1) * slower);
    }

    @Override
    public boolean eachSubstep() {
        return true;
    }
}
