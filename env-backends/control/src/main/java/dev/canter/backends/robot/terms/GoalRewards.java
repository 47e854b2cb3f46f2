package dev.canter.backends.robot.terms;

import static dev.canter.backends.robot.terms.Measures.square;

import dev.canter.config.Setting;
import dev.canter.env.robot.RewardTerm;
import dev.canter.env.robot.Robot;
import dev.canter.env.robot.RowArray;
import dev.canter.env.sim.SimModel;
import java.util.function.IntToDoubleFunction;
import java.util.function.Predicate;

/** Rewards for doing as commanded, and for staying alive. */
public final class GoalRewards {
    private GoalRewards() {}

    /** The length of the error in the base's forward and sideways velocity. */
    public record LinearVelocityError(@Setting("velocity") String command) implements RewardTerm {
        @Override
        public IntToDoubleFunction build(Robot robot) {
            RowArray wanted = Measures.threeValues(robot, command);
            int base = robot.model().base();
            // A hinge or a ball of the base itself only turns it on the spot.
            requireJoint(
                    robot,
                    "travel",
                    joint -> joint.body() != base
                            || joint.type() == SimModel.JointType.FREE
                            || joint.type() == SimModel.JointType.SLIDE);
            RowArray actual = robot.baseLinearVelocity();
            return row -> Math.sqrt(
                    square(wanted.get(row, 0) - actual.get(row, 0)) + square(wanted.get(row, 1) - actual.get(row, 1)));
        }
    }

    /** The size of the error in the base's rate of turn. */
    public record AngularVelocityError(@Setting("velocity") String command) implements RewardTerm {
        @Override
        public IntToDoubleFunction build(Robot robot) {
            RowArray wanted = Measures.threeValues(robot, command);
            requireJoint(robot, "turn", joint -> joint.type() != SimModel.JointType.SLIDE);
            RowArray actual = robot.baseAngularVelocity();
            return row -> Math.abs(wanted.get(row, 2) - actual.get(row, 2));
        }
    }

    /** exp(-(`linear_velocity_error` / `std`)²). */
    public record TrackLinearVelocity(
            @Setting("velocity") String command,
            @Setting("0.5") double std) implements RewardTerm {
        public TrackLinearVelocity {
            Measures.requirePositive("std", std);
        }

        @Override
        public IntToDoubleFunction build(Robot robot) {
            return track(new LinearVelocityError(command).build(robot), std);
        }
    }

    /** exp(-(`angular_velocity_error` / `std`)²). */
    public record TrackAngularVelocity(
            @Setting("velocity") String command,
            @Setting("0.5") double std) implements RewardTerm {
        public TrackAngularVelocity {
            Measures.requirePositive("std", std);
        }

        @Override
        public IntToDoubleFunction build(Robot robot) {
            return track(new AngularVelocityError(command).build(robot), std);
        }
    }

    /** The distance from a body to a commanded point. */
    public record TargetDistance(
            @Setting("") String body, @Setting("target") String command) implements RewardTerm {
        @Override
        public IntToDoubleFunction build(Robot robot) {
            return Measures.distanceToTarget(robot, body, command);
        }
    }

    /** exp(-(`target_distance` / `std`)²). */
    public record TrackTarget(
            @Setting("") String body,
            @Setting("target") String command,
            @Setting("0.1") double std) implements RewardTerm {
        public TrackTarget {
            Measures.requirePositive("std", std);
        }

        @Override
        public IntToDoubleFunction build(Robot robot) {
            return track(Measures.distanceToTarget(robot, body, command), std);
        }
    }

    /** The distance between two bodies. */
    public record Distance(
            @Setting("") String body,
            @Setting(Setting.REQUIRED) String to) implements RewardTerm {
        @Override
        public IntToDoubleFunction build(Robot robot) {
            if (robot.parts().body(body) == robot.parts().body(to)) {
                robot.reportUnfit("it measures from "
                        + robot.model().bodies().get(robot.parts().body(to))
                        + " to itself: name two bodies in body and to");
            }
            RowArray positions = robot.bodyPositions();
            return Measures.distance(
                    positions,
                    3 * robot.parts().body(body),
                    positions,
                    3 * robot.parts().body(to));
        }
    }

    /** A body's velocity along the world's x axis. */
    public record ForwardVelocity(@Setting("") String body) implements RewardTerm {
        @Override
        public IntToDoubleFunction build(Robot robot) {
            RowArray velocities = robot.bodyVelocities();
            int x = 3 * Selections.movingBody(robot, body);
            return row -> velocities.get(row, x);
        }
    }

    /** 1, but 0 in a step that a termination ends. */
    public record Alive() implements RewardTerm {
        @Override
        public IntToDoubleFunction build(Robot robot) {
            return row -> robot.failed(row) ? 0 : 1;
        }
    }

    /** 1 in a step that a termination ends, and otherwise 0. Time-outs do not count. */
    public record Termination() implements RewardTerm {
        @Override
        public IntToDoubleFunction build(Robot robot) {
            return row -> robot.failed(row) ? 1 : 0;
        }
    }

    private static void requireJoint(Robot robot, String motion, Predicate<SimModel.Joint> allows) {
        SimModel model = robot.model();
        if (robot.mechanics().jointsCarrying(model, model.base()).stream().anyMatch(allows)) return;
        robot.reportUnfit("no joint lets the base, " + model.bodies().get(model.base()) + ", " + motion
                + ": remove the entry, or name another body in env.base");
    }

    private static IntToDoubleFunction track(IntToDoubleFunction error, double std) {
        return row -> Measures.closeness(error.applyAsDouble(row), std);
    }
}
