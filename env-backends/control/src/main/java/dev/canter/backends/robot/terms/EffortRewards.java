package dev.canter.backends.robot.terms;

import static dev.canter.backends.robot.terms.Selections.ALL;
import static dev.canter.backends.robot.terms.TermFunctions.square;

import dev.canter.config.Setting;
import dev.canter.env.robot.ObservationTerm.Reader;
import dev.canter.env.robot.ObservationTerm.Signal;
import dev.canter.env.robot.RewardTerm;
import dev.canter.env.robot.Robot;
import dev.canter.env.robot.RowArray;
import dev.canter.env.sim.Field;
import java.util.List;
import java.util.function.IntToDoubleFunction;

/** The built-in reward terms that penalize effort and rough motion. */
public final class EffortRewards {
    private EffortRewards() {}

    /** The sum of the squared values of the action. */
    public record ActionSize() implements RewardTerm {
        @Override
        public IntToDoubleFunction build(Robot robot) {
            return TermFunctions.sumOfSquares(Signal.of(robot.actions()));
        }
    }

    /** The sum of the squared changes in the action since the last step. */
    public record ActionRate() implements RewardTerm {
        @Override
        public IntToDoubleFunction build(Robot robot) {
            RowArray now = robot.actions();
            RowArray before = robot.previousActions();
            return TermFunctions.sum(now.width(), (row, i) -> square(now.get(row, i) - before.get(row, i)));
        }
    }

    /** The sum of the squared forces or torques that the actuators apply, including their gears. */
    public record Torque(@Setting(ALL) List<String> actuators) implements RewardTerm {
        @Override
        public IntToDoubleFunction build(Robot robot) {
            return TermFunctions.sumOfSquares(new ObservationTerms.ActuatorForce(actuators).build(robot));
        }
    }

    /** The sum over the actuators of the absolute value of force times velocity. */
    public record Power(@Setting(ALL) List<String> actuators) implements RewardTerm {
        @Override
        public IntToDoubleFunction build(Robot robot) {
            int[] selected = Selections.enabledActuators(robot, actuators);
            Reader force = DrivenParts.signal(selected, each -> DrivenParts.force(robot, each))
                    .reader();
            Reader velocity = DrivenParts.signal(selected, each -> DrivenParts.velocity(robot, each))
                    .reader();
            return TermFunctions.sum(
                    selected.length, (row, i) -> Math.abs(force.value(row, i) * velocity.value(row, i)));
        }
    }

    /** The sum of the joints' squared velocities. */
    public record JointVelocity(@Setting(ALL) List<String> joints) implements RewardTerm {
        @Override
        public IntToDoubleFunction build(Robot robot) {
            return TermFunctions.sumOfSquares(new ObservationTerms.JointVelocity(joints).build(robot));
        }
    }

    /** The sum of the joints' squared accelerations over the step. It is 0 in an episode's first step. */
    public record JointAcceleration(@Setting(ALL) List<String> joints) implements RewardTerm {
        @Override
        public IntToDoubleFunction build(Robot robot) {
            RowArray velocities = robot.view(Field.QVEL);
            int[] columns = robot.parts().jointVelocities(joints);
            RowArray before = robot.memory("velocities", columns.length);
            return TermFunctions.sum(columns.length, (row, i) -> {
                double acceleration = (velocities.get(row, columns[i]) - before.get(row, i)) / robot.dt();
                before.set(row, i, velocities.get(row, columns[i]));
                return robot.seconds(row) > robot.dt() ? square(acceleration) : 0;
            });
        }
    }
}
