package dev.canter.backends.robot.terms;

import static dev.canter.backends.robot.terms.Measures.ALL;
import static dev.canter.backends.robot.terms.Range.NONE;

import dev.canter.common.internal.Problems;
import dev.canter.common.internal.Trig;
import dev.canter.config.Setting;
import dev.canter.env.robot.EventTerm;
import dev.canter.env.robot.Robot;
import dev.canter.env.robot.RowArray;
import dev.canter.env.sim.SimModel;
import java.util.Arrays;
import java.util.List;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;

/** Events that choose where an episode starts, and that disturb it. */
public final class MotionEvents {
    private MotionEvents() {}

    /** Adds to each joint's first position, within its limits, and to its velocity. */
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

    /** Moves a free base, and turns it about the world's x, y and z axes in that order. */
    public record StartPose(
            @Setting(NONE) List<Double> x,
            @Setting(NONE) List<Double> y,
            @Setting(NONE) List<Double> z,
            @Setting(NONE) List<Double> roll,
            @Setting(NONE) List<Double> pitch,
            @Setting(NONE) List<Double> yaw)
            implements EventTerm {
        public StartPose {
            Range.xyz(x, y, z);
            Range.angles(roll, pitch, yaw);
        }

        @Override
        public Event build(Robot robot) {
            RowArray positions = robot.startPositions();
            int root = freeRoot(robot).qposIndex();
            Range[] shifts = Range.xyz(x, y, z);
            Range[] angles = Range.angles(roll, pitch, yaw);
            return (row, random, strength) -> {
                for (int axis = 0; axis < 3; axis++) {
                    positions.add(row, root + axis, strength * shifts[axis].draw(random));
                    turn(positions.values(), positions.at(row, root + 3), axis, strength * angles[axis].draw(random));
                }
            };
        }

        /** Multiplies the quaternion at {@code w} from the left by a turn about one axis. */
        private static void turn(double[] q, int w, int axis, double angle) {
            double cos = Trig.cos(angle / 2);
            double sin = Trig.sin(angle / 2);
            mix(q, w, w + 1 + axis, cos, sin);
            mix(q, w + 1 + (axis + 1) % 3, w + 1 + (axis + 2) % 3, cos, sin);
        }

        private static void mix(double[] q, int first, int second, double cos, double sin) {
            double old = q[first];
            q[first] = cos * old - sin * q[second];
            q[second] = cos * q[second] + sin * old;
        }
    }

    /** Adds to a free base's first velocity: linear in the world's frame, and angular in its own. */
    public record StartVelocity(
            @Setting(NONE) List<Double> x,
            @Setting(NONE) List<Double> y,
            @Setting(NONE) List<Double> z,
            @Setting(NONE) List<Double> roll,
            @Setting(NONE) List<Double> pitch,
            @Setting(NONE) List<Double> yaw)
            implements EventTerm {
        public StartVelocity {
            Range.xyz(x, y, z);
            Range.angles(roll, pitch, yaw);
        }

        @Override
        public Event build(Robot robot) {
            RowArray velocities = robot.startVelocities();
            int root = freeRoot(robot).qvelIndex();
            Range[] ranges = both(Range.xyz(x, y, z), Range.angles(roll, pitch, yaw));
            return (row, random, strength) -> {
                for (int i = 0; i < 6; i++) velocities.add(row, root + i, strength * ranges[i].draw(random));
            };
        }
    }

    /** A disturbance: adds to a free base's velocity at once, in the world's frame. */
    public record Kick(
            @Setting(NONE) List<Double> x,
            @Setting(NONE) List<Double> y,
            @Setting(NONE) List<Double> z,
            @Setting(NONE) List<Double> roll,
            @Setting(NONE) List<Double> pitch,
            @Setting(NONE) List<Double> yaw)
            implements EventTerm {
        public Kick {
            Range.xyz(x, y, z);
            Range.angles(roll, pitch, yaw);
        }

        @Override
        public boolean disturbs() {
            return true;
        }

        @Override
        public Event build(Robot robot) {
            var _ = freeRoot(robot);
            Range[] ranges = both(Range.xyz(x, y, z), Range.angles(roll, pitch, yaw));
            double[] change = new double[6];
            return (row, random, strength) -> {
                for (int i = 0; i < 6; i++) change[i] = strength * ranges[i].draw(random);
                robot.backend().kick(row, change);
            };
        }
    }

    /** A disturbance: a force on a body in the world's frame, for `seconds` and at least one step. */
    public record Push(
            @Setting("") String body,
            @Setting(NONE) List<Double> x,
            @Setting(NONE) List<Double> y,
            @Setting(NONE) List<Double> z,
            @Setting("0.1") double seconds)
            implements EventTerm {
        public Push {
            Range.xyz(x, y, z);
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
            Range[] ranges = Range.xyz(x, y, z);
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

    /** Where unfit terms are allowed, it may be that of a loose prop. */
    private static SimModel.Joint freeRoot(Robot robot) {
        SimModel model = robot.model();
        SimModel.Joint root = robot.parts().freeRoot();
        if (!robot.mechanics().jointsCarrying(model, model.base()).contains(root)) {
            robot.reportUnfit(
                    "no free joint carries the base, " + model.bodies().get(model.base()) + ", so it moves "
                            + model.bodies().get(root.body()));
        }
        return root;
    }

    private static Range[] both(Range[] linear, Range[] angular) {
        return Stream.concat(Arrays.stream(linear), Arrays.stream(angular)).toArray(Range[]::new);
    }
}
