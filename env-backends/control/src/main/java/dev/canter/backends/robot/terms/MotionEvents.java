package dev.canter.backends.robot.terms;

import static dev.canter.backends.robot.terms.Range.NONE;
import static dev.canter.backends.robot.terms.Selections.ALL;

import dev.canter.common.validation.Problems;
import dev.canter.config.Setting;
import dev.canter.env.math.Trig;
import dev.canter.env.robot.EventTerm;
import dev.canter.env.robot.Robot;
import dev.canter.env.robot.RowArray;
import dev.canter.env.sim.SimModel;
import java.util.List;
import java.util.random.RandomGenerator;

/** The built-in events that randomize an episode's initial pose and velocity, or that disturb the robot during it. */
public final class MotionEvents {
    private MotionEvents() {}

    /** Adds to each joint's initial position, within its limits, and to its initial velocity. */
    public record StartJoints(
            @Setting(ALL) List<String> joints,
            @Setting(NONE) List<Double> position,
            @Setting(NONE) List<Double> velocity)
            implements EventTerm {
        public StartJoints {
            Range.of("position", position);
            Range.of("velocity", velocity);
        }

        @Override
        public Event build(Robot robot) {
            RowArray positions = robot.startPositions();
            RowArray velocities = robot.startVelocities();
            SimModel.Joint[] selected = robot.parts().joints(joints).toArray(SimModel.Joint[]::new);
            Range shift = Range.of("position", position);
            Range speed = Range.of("velocity", velocity);
            return (row, random, strength) -> {
                for (SimModel.Joint joint : selected) {
                    double moved = positions.get(row, joint.qposIndex()) + strength * shift.draw(random);
                    positions.set(row, joint.qposIndex(), Math.clamp(moved, joint.low(), joint.high()));
                    velocities.add(row, joint.qvelIndex(), strength * speed.draw(random));
                }
            };
        }
    }

    /** Moves the initial position of a free base, and rotates it about the world's x, y and z axes, in that order. */
    public record StartPose(@Setting(Setting.INLINE) Range.SixAxes axes) implements EventTerm {
        @Override
        public Event build(Robot robot) {
            RowArray positions = robot.startPositions();
            int root = freeRoot(robot).qposIndex();
            Range[] ranges = axes.ranges();
            return (row, random, strength) -> {
                for (int axis = 0; axis < 3; axis++) {
                    positions.add(row, root + axis, strength * ranges[axis].draw(random));
                    double angle = strength * ranges[3 + axis].draw(random);
                    rotate(positions.values(), positions.at(row, root + 3), axis, angle);
                }
            };
        }

        /** Multiplies the quaternion that starts at index {@code w}, from the left, by a rotation about one axis. */
        private static void rotate(double[] q, int w, int axis, double angle) {
            double cos = Trig.cos(angle / 2);
            double sin = Trig.sin(angle / 2);
            rotatePair(q, w, w + 1 + axis, cos, sin);
            rotatePair(q, w + 1 + (axis + 1) % 3, w + 1 + (axis + 2) % 3, cos, sin);
        }

        private static void rotatePair(double[] q, int first, int second, double cos, double sin) {
            double old = q[first];
            q[first] = cos * old - sin * q[second];
            q[second] = cos * q[second] + sin * old;
        }
    }

    /** Adds to a free base's initial velocity: the linear part in the world's frame, the angular part in its own. */
    public record StartVelocity(@Setting(Setting.INLINE) Range.SixAxes axes) implements EventTerm {
        @Override
        public Event build(Robot robot) {
            RowArray velocities = robot.startVelocities();
            int root = freeRoot(robot).qvelIndex();
            Range[] ranges = axes.ranges();
            return (row, random, strength) -> {
                for (int i = 0; i < 6; i++) velocities.add(row, root + i, strength * ranges[i].draw(random));
            };
        }
    }

    /** A disturbance that instantly adds to a free base's velocity, in the world's frame. */
    public record Kick(@Setting(Setting.INLINE) Range.SixAxes axes) implements EventTerm {
        @Override
        public boolean disturbs() {
            return true;
        }

        @Override
        public Event build(Robot robot) {
            var _ = freeRoot(robot);
            Range[] ranges = axes.ranges();
            double[] change = new double[6];
            return (row, random, strength) -> {
                for (int i = 0; i < 6; i++) change[i] = strength * ranges[i].draw(random);
                robot.backend().kick(row, change);
            };
        }
    }

    /** A disturbance that applies a force to a body, in the world's frame, for `seconds` and at least one step. */
    public record Push(
            @Setting("") String body,
            @Setting(Setting.INLINE) Range.Xyz axes,
            @Setting("0.1") double seconds) implements EventTerm {
        public Push {
            new Problems().notNegative("seconds", seconds).throwIfAny();
        }

        @Override
        public boolean disturbs() {
            return true;
        }

        @Override
        public Event build(Robot robot) {
            int pushed = Selections.movingBody(robot, body);
            PhysicsEvents.centerMasslessBodies(robot, pushed);
            Range[] ranges = axes.ranges();
            RowArray force = robot.memory("force", 3);
            RowArray stepsLeft = robot.memory("steps_left", 1);
            double[] wrench = new double[6];
            return new Event() {
                @Override
                public void apply(int row, RandomGenerator random, double strength) {
                    for (int i = 0; i < 3; i++) force.set(row, i, strength * ranges[i].draw(random));
                    stepsLeft.set(row, 0, Math.max(1, Math.rint(seconds / robot.dt())));
                }

                @Override
                public void sustain(int row) {
                    if (stepsLeft.get(row, 0) == 0) return;
                    stepsLeft.add(row, 0, -1);
                    System.arraycopy(force.values(), force.at(row, 0), wrench, 0, 3);
                    robot.backend().stageWrench(row, pushed, wrench);
                }
            };
        }
    }

    /** The free joint that carries the base. If unfit terms are allowed, it may be that of another free body. */
    private static SimModel.Joint freeRoot(Robot robot) {
        SimModel model = robot.model();
        SimModel.Joint root = robot.parts().freeRoot();
        if (!robot.mechanics().jointsCarrying(model, model.base()).contains(root)) {
            String base = model.bodies().get(model.base());
            String moved = model.bodies().get(root.body());
            robot.reportUnfit("no free joint carries the base, " + base + ", so it moves " + moved);
        }
        return root;
    }
}
