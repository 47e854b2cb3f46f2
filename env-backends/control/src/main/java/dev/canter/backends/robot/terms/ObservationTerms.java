package dev.canter.backends.robot.terms;

import static dev.canter.backends.robot.terms.Selections.ALL;

import dev.canter.config.Setting;
import dev.canter.env.math.Trig;
import dev.canter.env.robot.ObservationTerm;
import dev.canter.env.robot.Robot;
import dev.canter.env.robot.RowArray;
import dev.canter.env.sim.Field;
import dev.canter.env.sim.PhysicsParameter;
import dev.canter.env.sim.Quaternions;
import dev.canter.env.sim.SimModel;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;

/** The built-in entries of {@code env.observations}. */
public final class ObservationTerms {
    private ObservationTerms() {}

    /** Each joint's position minus its default position. */
    public record JointPosition(@Setting(ALL) List<String> joints) implements ObservationTerm {
        @Override
        public Signal build(Robot robot) {
            RowArray positions = robot.view(Field.QPOS);
            int[] columns = robot.parts().jointPositions(joints);
            double[] defaults = Arrays.stream(columns)
                    .mapToDouble(robot.defaultPositions()::get)
                    .toArray();
            return new Signal(columns.length, (row, i) -> positions.get(row, columns[i]) - defaults[i]);
        }
    }

    /** The sine and cosine of each joint's angle, for joints that can turn without limit. */
    public record JointDirection(@Setting(ALL) List<String> joints) implements ObservationTerm {
        @Override
        public Signal build(Robot robot) {
            RowArray positions = robot.view(Field.QPOS);
            Predicate<SimModel.Joint> isHinge = joint -> joint.type() == SimModel.JointType.HINGE;
            Selections.requireJoints(robot, joints, isHinge, "slides, and has no angle: use joint_position");
            int[] columns = robot.parts().jointPositions(joints);
            return new Signal(2 * columns.length, (row, i) -> sineOrCosine(i, positions.get(row, columns[i / 2])));
        }
    }

    /** Each joint's velocity. */
    public record JointVelocity(@Setting(ALL) List<String> joints) implements ObservationTerm {
        @Override
        public Signal build(Robot robot) {
            return Signal.of(robot.view(Field.QVEL), robot.parts().jointVelocities(joints));
        }
    }

    /** The force or torque that each actuator applies, including its gear. */
    public record ActuatorForce(@Setting(ALL) List<String> actuators) implements ObservationTerm {
        @Override
        public Signal build(Robot robot) {
            int[] selected = Selections.enabledActuators(robot, actuators);
            return DrivenParts.signal(selected, actuator -> DrivenParts.force(robot, actuator));
        }
    }

    /** The base's velocity, in its own frame. */
    public record BaseLinearVelocity() implements ObservationTerm {
        @Override
        public Signal build(Robot robot) {
            return Signal.of(robot.baseLinearVelocity());
        }
    }

    /** The base's angular velocity, in its own frame. */
    public record BaseAngularVelocity() implements ObservationTerm {
        @Override
        public Signal build(Robot robot) {
            return Signal.of(robot.baseAngularVelocity());
        }
    }

    /** The world's -z direction in the base's frame. It does not depend on the actual gravity. */
    public record ProjectedGravity() implements ObservationTerm {
        @Override
        public Signal build(Robot robot) {
            return Signal.of(robot.projectedGravity());
        }
    }

    /** The action just taken. */
    public record LastAction() implements ObservationTerm {
        @Override
        public Signal build(Robot robot) {
            return Signal.of(robot.actions());
        }
    }

    /** A command's values. */
    public record Command(@Setting("velocity") String command) implements ObservationTerm {
        @Override
        public Signal build(Robot robot) {
            return Signal.of(robot.command(command));
        }
    }

    /** The vector from a body to a commanded point, in the world's frame. */
    public record TargetOffset(
            @Setting("") String body, @Setting("target") String command) implements ObservationTerm {
        @Override
        public Signal build(Robot robot) {
            RowArray target = TermFunctions.threeValues(robot, command);
            RowArray positions = robot.bodyPositions();
            int x = 3 * robot.parts().body(body);
            return new Signal(3, (row, i) -> target.get(row, i) - positions.get(row, x + i));
        }
    }

    /** The values of the model's sensors. */
    public record Sensor(@Setting(ALL) List<String> sensors) implements ObservationTerm {
        @Override
        public Signal build(Robot robot) {
            return Signal.of(robot.view(Field.SENSOR_DATA), Selections.sensorValues(robot, sensors));
        }
    }

    /** Each body's position, in the frame of the body `frame`. */
    public record BodyPosition(
            @Setting("[]") List<String> bodies,
            @Setting("world") String frame) implements ObservationTerm {
        @Override
        public Signal build(Robot robot) {
            RowArray positions = robot.bodyPositions();
            RowArray quaternions = robot.bodyQuaternions();
            int[] selected = robot.parts().bodies(bodies);
            int origin = robot.parts().body(frame);
            double[] offset = new double[3];
            return new Signal(3 * selected.length, (row, index) -> {
                for (int i = 0; i < 3; i++) {
                    offset[i] = positions.get(row, 3 * selected[index / 3] + i) - positions.get(row, 3 * origin + i);
                }
                Quaternions.rotateBack(quaternions.values(), quaternions.at(row, 4 * origin), offset, 0, offset, 0);
                return offset[index % 3];
            });
        }
    }

    /** Each body's velocity, in the world's frame. */
    public record BodyVelocity(@Setting("[]") List<String> bodies) implements ObservationTerm {
        @Override
        public Signal build(Robot robot) {
            return Signal.of(
                    robot.bodyVelocities(),
                    TermFunctions.xyzColumns(robot.parts().bodies(bodies)));
        }
    }

    /** Each body's height above z = 0. */
    public record Height(@Setting("[]") List<String> bodies) implements ObservationTerm {
        @Override
        public Signal build(Robot robot) {
            int[] heights = Arrays.stream(robot.parts().bodies(bodies))
                    .map(body -> 3 * body + 2)
                    .toArray();
            return Signal.of(robot.bodyPositions(), heights);
        }
    }

    /** 1 for each body that touches something, and 0 for the others. */
    public record Contact(@Setting("[]") List<String> bodies) implements ObservationTerm {
        @Override
        public Signal build(Robot robot) {
            RowArray airTime = robot.airTime();
            int[] selected = Selections.touchingBodies(robot, bodies);
            return new Signal(selected.length, (row, i) -> airTime.get(row, selected[i]) == 0 ? 1 : 0);
        }
    }

    /** The contact force on each body, in the world's frame. */
    public record ContactForce(@Setting("[]") List<String> bodies) implements ObservationTerm {
        @Override
        public Signal build(Robot robot) {
            return Signal.of(
                    robot.view(Field.CONTACT_FORCE),
                    TermFunctions.xyzColumns(Selections.touchingBodies(robot, bodies)));
        }
    }

    /** The seconds since each body last touched something. */
    public record AirTime(@Setting("[]") List<String> bodies) implements ObservationTerm {
        @Override
        public Signal build(Robot robot) {
            return Signal.of(robot.airTime(), Selections.touchingBodies(robot, bodies));
        }
    }

    /** The sine and cosine of a phase that completes `frequency` cycles a second. */
    public record Clock(@Setting("2") double frequency) implements ObservationTerm {
        public Clock {
            TermFunctions.requirePositive("frequency", frequency);
        }

        @Override
        public Signal build(Robot robot) {
            return new Signal(2, (row, i) -> sineOrCosine(i, Math.TAU * (robot.seconds(row) * frequency % 1)));
        }
    }

    /** Each body's mass in this episode. */
    public record Mass(@Setting("[]") List<String> bodies) implements ObservationTerm {
        @Override
        public Signal build(Robot robot) {
            return Signal.of(
                    robot.parameter(PhysicsParameter.BODY_MASS), robot.parts().bodies(bodies));
        }
    }

    /** Each geom's sliding friction in this episode. */
    public record Friction(@Setting(ALL) List<String> geoms) implements ObservationTerm {
        @Override
        public Signal build(Robot robot) {
            int[] sliding = Arrays.stream(robot.parts().geoms(geoms))
                    .map(geom -> 3 * geom)
                    .toArray();
            return Signal.of(robot.parameter(PhysicsParameter.GEOM_FRICTION), sliding);
        }
    }

    private static double sineOrCosine(int index, double angle) {
        return index % 2 == 0 ? Trig.sin(angle) : Trig.cos(angle);
    }
}
