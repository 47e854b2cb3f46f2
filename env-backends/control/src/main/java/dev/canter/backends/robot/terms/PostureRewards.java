package dev.canter.backends.robot.terms;

import static dev.canter.backends.robot.terms.Measures.ALL;
import static dev.canter.backends.robot.terms.Measures.square;

import dev.canter.common.internal.Problems;
import dev.canter.config.Setting;
import dev.canter.env.robot.RewardTerm;
import dev.canter.env.robot.Robot;
import dev.canter.env.robot.RowArray;
import dev.canter.env.sim.Field;
import dev.canter.env.sim.SimModel;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.function.Predicate;

/** Rewards and penalties for how a robot holds itself. */
public final class PostureRewards {
    private PostureRewards() {}

    /** The cosine of the angle between a body's z axis and the vertical. */
    public record Upright(@Setting("") String body) implements RewardTerm {
        @Override
        public IntToDoubleFunction build(Robot robot) {
            return Measures.uprightness(robot, body);
        }
    }

    /** The squared sine of the base's tilt. */
    public record Tilt() implements RewardTerm {
        @Override
        public IntToDoubleFunction build(Robot robot) {
            return Measures.sumOfSquares(robot.projectedGravity(), 0, 1);
        }
    }

    /** The sum of the base's squared rates of roll and pitch. */
    public record TiltVelocity() implements RewardTerm {
        @Override
        public IntToDoubleFunction build(Robot robot) {
            return Measures.sumOfSquares(robot.baseAngularVelocity(), 0, 1);
        }
    }

    /** The base's squared velocity along its own z axis. */
    public record VerticalVelocity() implements RewardTerm {
        @Override
        public IntToDoubleFunction build(Robot robot) {
            return Measures.sumOfSquares(robot.baseLinearVelocity(), 2);
        }
    }

    /** A body's height above z = 0. */
    public record Height(@Setting("") String body) implements RewardTerm {
        @Override
        public IntToDoubleFunction build(Robot robot) {
            return Measures.height(robot, body);
        }
    }

    /** The squared difference between a body's height and `target`. */
    public record HeightError(
            @Setting("") String body,
            @Setting(Setting.REQUIRED) double target) implements RewardTerm {
        @Override
        public IntToDoubleFunction build(Robot robot) {
            IntToDoubleFunction height = Measures.height(robot, body);
            return row -> square(height.applyAsDouble(row) - target);
        }
    }

    /** The sum of the joints' squared distances from their default positions. */
    public record JointDeviation(@Setting(ALL) List<String> joints) implements RewardTerm {
        @Override
        public IntToDoubleFunction build(Robot robot) {
            RowArray positions = robot.view(Field.QPOS);
            int[] columns = robot.parts().jointPositions(joints);
            double[] rest = Measures.defaults(robot, columns);
            return row -> {
                double sum = 0;
                for (int i = 0; i < columns.length; i++) sum += square(positions.get(row, columns[i]) - rest[i]);
                return sum;
            };
        }
    }

    /** How far, in sum, joints are beyond the middle `share` of their ranges. */
    public record JointLimits(
            @Setting(ALL) List<String> joints,
            @Setting("0.9") double share) implements RewardTerm {
        public JointLimits {
            new Problems().fraction("share", share).throwIfAny();
        }

        @Override
        public IntToDoubleFunction build(Robot robot) {
            RowArray positions = robot.view(Field.QPOS);
            Predicate<SimModel.Joint> hasRange = joint -> Double.isFinite(joint.high() - joint.low());
            SimModel.Joint[] limited =
                    Selections.joints(robot, joints, hasRange, "has no range: give it one, or remove the entry")
                            .stream()
                            .filter(hasRange)
                            .toArray(SimModel.Joint[]::new);
            return row -> {
                double sum = 0;
                for (SimModel.Joint joint : limited) {
                    double offCenter =
                            Math.abs(positions.get(row, joint.qposIndex()) - (joint.low() + joint.high()) / 2);
                    sum += Math.max(0, offCenter - share * (joint.high() - joint.low()) / 2);
                }
                return sum;
            };
        }
    }

    /** How many of the bodies touch something, in any substep. */
    public record Contact(@Setting("[]") List<String> bodies) implements RewardTerm {
        @Override
        public IntToDoubleFunction build(Robot robot) {
            return Measures.contacts(robot, bodies);
        }
    }
}
