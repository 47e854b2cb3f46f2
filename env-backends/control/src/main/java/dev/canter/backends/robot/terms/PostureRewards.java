package dev.canter.backends.robot.terms;

import static dev.canter.backends.robot.terms.Selections.ALL;
import static dev.canter.backends.robot.terms.TermFunctions.square;

import dev.canter.common.validation.Problems;
import dev.canter.config.Setting;
import dev.canter.env.robot.ObservationTerm.Signal;
import dev.canter.env.robot.RewardTerm;
import dev.canter.env.robot.Robot;
import dev.canter.env.robot.RowArray;
import dev.canter.env.sim.Field;
import dev.canter.env.sim.SimModel;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.function.Predicate;

/** The built-in reward terms for the robot's posture. */
public final class PostureRewards {
    private PostureRewards() {}

    /** The cosine of the angle between a body's z axis and the vertical. */
    public record Upright(@Setting("") String body) implements RewardTerm {
        @Override
        public IntToDoubleFunction build(Robot robot) {
            // For a unit quaternion (w, x, y, z), that cosine is 1 - 2 (x² + y²).
            int w = 4 * robot.parts().body(body);
            IntToDoubleFunction lean = TermFunctions.sumOfSquares(robot.bodyQuaternions(), w + 1, w + 2);
            return row -> 1 - 2 * lean.applyAsDouble(row);
        }
    }

    /** The squared sine of the base's tilt. */
    public record Tilt() implements RewardTerm {
        @Override
        public IntToDoubleFunction build(Robot robot) {
            return TermFunctions.sumOfSquares(robot.projectedGravity(), 0, 1);
        }
    }

    /** The sum of the base's squared rates of roll and pitch. */
    public record TiltVelocity() implements RewardTerm {
        @Override
        public IntToDoubleFunction build(Robot robot) {
            return TermFunctions.sumOfSquares(robot.baseAngularVelocity(), 0, 1);
        }
    }

    /** The base's squared velocity along its own z axis. */
    public record VerticalVelocity() implements RewardTerm {
        @Override
        public IntToDoubleFunction build(Robot robot) {
            return TermFunctions.sumOfSquares(robot.baseLinearVelocity(), 2);
        }
    }

    /** A body's height above z = 0. */
    public record Height(@Setting("") String body) implements RewardTerm {
        @Override
        public IntToDoubleFunction build(Robot robot) {
            RowArray positions = robot.bodyPositions();
            int z = 3 * robot.parts().body(body) + 2;
            return row -> positions.get(row, z);
        }
    }

    /** The squared difference between a body's height and `target`. */
    public record HeightError(
            @Setting("") String body,
            @Setting(Setting.REQUIRED) double target) implements RewardTerm {
        @Override
        public IntToDoubleFunction build(Robot robot) {
            IntToDoubleFunction height = new Height(body).build(robot);
            return row -> square(height.applyAsDouble(row) - target);
        }
    }

    /** The sum of the joints' squared distances from their default positions. */
    public record JointDeviation(@Setting(ALL) List<String> joints) implements RewardTerm {
        @Override
        public IntToDoubleFunction build(Robot robot) {
            return TermFunctions.sumOfSquares(new ObservationTerms.JointPosition(joints).build(robot));
        }
    }

    /** The sum of the distances by which the joints are outside the middle fraction `share` of their ranges. */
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
            Selections.requireJoints(robot, joints, hasRange, "has no range: give it one, or remove the entry");
            List<SimModel.Joint> limited =
                    robot.parts().joints(joints).stream().filter(hasRange).toList();
            return TermFunctions.sum(limited.size(), (row, i) -> {
                SimModel.Joint joint = limited.get(i);
                double offCenter = Math.abs(positions.get(row, joint.qposIndex()) - (joint.low() + joint.high()) / 2);
                return Math.max(0, offCenter - share * (joint.high() - joint.low()) / 2);
            });
        }
    }

    /** The number of the bodies that touch something in any substep of the step. */
    public record Contact(@Setting("[]") List<String> bodies) implements RewardTerm {
        @Override
        public IntToDoubleFunction build(Robot robot) {
            Signal touched = Signal.of(robot.touchedInStep(), Selections.touchingBodies(robot, bodies));
            return TermFunctions.sum(touched.width(), touched.reader());
        }
    }
}
