package dev.canter.backends.robot.terms;

import static dev.canter.backends.robot.terms.TermFunctions.square;

import dev.canter.config.Setting;
import dev.canter.env.robot.RewardTerm;
import dev.canter.env.robot.Robot;
import dev.canter.env.robot.RowArray;
import dev.canter.env.sim.SimModel;
import java.util.Set;
import java.util.function.IntToDoubleFunction;
import java.util.function.Predicate;

/** The built-in reward terms for following commands and for avoiding termination. */
public final class GoalRewards {
    private GoalRewards() {}

    /** The norm of the error in the base's forward and sideways velocity. */
    public record LinearVelocityError(@Setting("velocity") String command) implements RewardTerm {
        @Override
        public IntToDoubleFunction build(Robot robot) {
            RowArray wanted = TermFunctions.threeValues(robot, command);
            int base = robot.model().base();
            // A hinge or ball joint on the base itself only turns it on the spot.
            Set<SimModel.JointType> translating = Set.of(SimModel.JointType.FREE, SimModel.JointType.SLIDE);
            requireJoint(robot, "travel", joint -> joint.body() != base || translating.contains(joint.type()));
            RowArray actual = robot.baseLinearVelocity();
            return row -> Math.sqrt(
                    square(wanted.get(row, 0) - actual.get(row, 0)) + square(wanted.get(row, 1) - actual.get(row, 1)));
        }
    }

    /** The absolute error in the base's yaw rate. */
    public record AngularVelocityError(@Setting("velocity") String command) implements RewardTerm {
        @Override
        public IntToDoubleFunction build(Robot robot) {
            RowArray wanted = TermFunctions.threeValues(robot, command);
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
            TermFunctions.requirePositive("std", std);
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
            TermFunctions.requirePositive("std", std);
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
            return TermFunctions.distanceToTarget(robot, body, command);
        }
    }

    /** exp(-(`target_distance` / `std`)²). */
    public record TrackTarget(
            @Setting("") String body,
            @Setting("target") String command,
            @Setting("0.1") double std) implements RewardTerm {
        public TrackTarget {
            TermFunctions.requirePositive("std", std);
        }

        @Override
        public IntToDoubleFunction build(Robot robot) {
            return track(TermFunctions.distanceToTarget(robot, body, command), std);
        }
    }

    /** The distance between two bodies. */
    public record Distance(
            @Setting("") String body,
            @Setting(Setting.REQUIRED) String to) implements RewardTerm {
        @Override
        public IntToDoubleFunction build(Robot robot) {
            int from = robot.parts().body(body);
            int other = robot.parts().body(to);
            if (from == other) {
                String name = robot.model().bodies().get(from);
                robot.reportUnfit("it measures from " + name + " to itself: name two bodies in body and to");
            }
            RowArray positions = robot.bodyPositions();
            return TermFunctions.distance(positions, 3 * from, positions, 3 * other);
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

    /** 0 in a step in which a termination ends the episode, and otherwise 1. Time-outs do not count. */
    public record Alive() implements RewardTerm {
        @Override
        public IntToDoubleFunction build(Robot robot) {
            return row -> robot.failed(row) ? 0 : 1;
        }
    }

    /** 1 in a step in which a termination ends the episode, and otherwise 0. Time-outs do not count. */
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
        return row -> TermFunctions.gaussian(error.applyAsDouble(row), std);
    }
}
