package dev.canter.backends.robot.terms;

import static dev.canter.backends.robot.terms.Measures.ALL;
import static dev.canter.backends.robot.terms.Measures.square;

import dev.canter.config.Setting;
import dev.canter.env.robot.RewardTerm;
import dev.canter.env.robot.Robot;
import dev.canter.env.robot.RowArray;
import dev.canter.env.sim.Field;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/** Penalties for costly or rough motion. */
public final class EffortRewards {
    private EffortRewards() {}

    /** The sum of the squared values of the action. */
    public record ActionSize() implements RewardTerm {
        @Override
        public IntToDoubleFunction build(Robot robot) {
            RowArray actions = robot.actions();
            return Measures.sumOfSquares(
                    actions, IntStream.range(0, actions.width()).toArray());
        }
    }

    /** The sum of their squared changes since the last step. */
    public record ActionRate() implements RewardTerm {
        @Override
        public IntToDoubleFunction build(Robot robot) {
            RowArray now = robot.actions();
            RowArray before = robot.previousActions();
            return row -> {
                double sum = 0;
                for (int i = 0; i < now.width(); i++) sum += square(now.get(row, i) - before.get(row, i));
                return sum;
            };
        }
    }

    /** The sum of the actuators' squared forces or torques, behind their gears. */
    public record Torque(@Setting(ALL) List<String> actuators) implements RewardTerm {
        @Override
        public IntToDoubleFunction build(Robot robot) {
            IntToDoubleFunction[] forces = DrivenParts.forces(robot, Selections.enabledActuators(robot, actuators));
            return row -> {
                double sum = 0;
                for (IntToDoubleFunction force : forces) sum += square(force.applyAsDouble(row));
                return sum;
            };
        }
    }

    /** The sum of the sizes of each actuator's force times the velocity of what it drives. */
    public record Power(@Setting(ALL) List<String> actuators) implements RewardTerm {
        @Override
        public IntToDoubleFunction build(Robot robot) {
            int[] selected = Selections.enabledActuators(robot, actuators);
            IntToDoubleFunction[] forces = DrivenParts.forces(robot, selected);
            IntToDoubleFunction[] velocities = DrivenParts.velocities(robot, selected);
            return row -> {
                double sum = 0;
                for (int i = 0; i < selected.length; i++) {
                    sum += Math.abs(forces[i].applyAsDouble(row) * velocities[i].applyAsDouble(row));
                }
                return sum;
            };
        }
    }

    /** The sum of the joints' squared velocities. */
    public record JointVelocity(@Setting(ALL) List<String> joints) implements RewardTerm {
        @Override
        public IntToDoubleFunction build(Robot robot) {
            return Measures.sumOfSquares(robot.view(Field.QVEL), robot.parts().jointVelocities(joints));
        }
    }

    /** The sum of the joints' squared accelerations over the step; 0 in an episode's first. */
    public record JointAcceleration(@Setting(ALL) List<String> joints) implements RewardTerm {
        @Override
        public IntToDoubleFunction build(Robot robot) {
            RowArray velocities = robot.view(Field.QVEL);
            int[] columns = robot.parts().jointVelocities(joints);
            RowArray before = robot.memory("velocities", columns.length);
            return row -> {
                double sum = 0;
                for (int i = 0; i < columns.length; i++) {
                    sum += square((velocities.get(row, columns[i]) - before.get(row, i)) / robot.dt());
                    before.set(row, i, velocities.get(row, columns[i]));
                }
                return robot.seconds(row) > robot.dt() ? sum : 0;
            };
        }
    }
}
