package dev.canter.backends.robot.terms;

import static dev.canter.backends.robot.terms.Range.NONE;
import static dev.canter.backends.robot.terms.Range.SAME;
import static dev.canter.backends.robot.terms.Selections.ALL;

import dev.canter.config.Setting;
import dev.canter.env.robot.EventTerm;
import dev.canter.env.robot.Robot;
import dev.canter.env.robot.RowArray;
import dev.canter.env.sim.PhysicsParameter;
import dev.canter.env.sim.SimModel;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.random.RandomGenerator;

/** The built-in events for domain randomization, which give an episode physical parameters of its own. */
public final class PhysicsEvents {
    /** The smallest fraction of its mass that a body keeps, because a moving body without mass cannot be simulated. */
    private static final double MIN_MASS_FRACTION = 0.01;

    private PhysicsEvents() {}

    /** Multiplies each body's mass by `scale` and adds `add`. Its inertia changes in proportion. */
    public record Mass(
            @Setting("[]") List<String> bodies,
            @Setting(SAME) List<Double> scale,
            @Setting(NONE) List<Double> add) implements EventTerm, EffectCheck {
        public Mass {
            ScaleAndAdd.of(scale, add);
        }

        @Override
        public Event build(Robot robot) {
            RowArray masses = robot.parameter(PhysicsParameter.BODY_MASS);
            RowArray inertias = robot.parameter(PhysicsParameter.BODY_INERTIA);
            int[] selected = Selections.movingBodies(robot, bodies);
            centerMasslessBodies(robot, selected);
            ScaleAndAdd change = ScaleAndAdd.of(scale, add);
            return (row, random, strength) -> {
                for (int body : selected) {
                    double before = masses.get(row, body);
                    double after = Math.max(MIN_MASS_FRACTION * before, change.apply(before, random, strength));
                    masses.set(row, body, after);
                    for (int i = 0; i < 3 && before > 0; i++) inertias.multiply(row, 3 * body + i, after / before);
                }
            };
        }

        @Override
        public void requireEffect(Robot robot) {
            if (!ScaleAndAdd.of(scale, add).onlyScales()) return;
            List<Double> masses = TermFunctions.modelValues(robot, PhysicsParameter.BODY_MASS);
            Selections.requireBodies(robot, bodies, body -> masses.get(body) > 0, _ -> "has no mass to scale: use add");
        }
    }

    /** Moves each body's centre of mass, in its own frame. */
    public record CenterOfMass(
            @Setting("[]") List<String> bodies,
            @Setting(Setting.INLINE) Range.Xyz axes) implements EventTerm {
        @Override
        public Event build(Robot robot) {
            RowArray centers = robot.parameter(PhysicsParameter.BODY_IPOS);
            return shift(centers, TermFunctions.xyzColumns(Selections.movingBodies(robot, bodies)), axes.ranges());
        }
    }

    /** Multiplies the sliding friction of the geoms, and of each `<pair>` that includes one, by one common factor. */
    public record Friction(
            @Setting(ALL) List<String> geoms, @Setting(SAME) List<Double> scale) implements EventTerm, EffectCheck {
        public Friction {
            Range.atLeast(0, "scale", scale);
        }

        @Override
        public Event build(Robot robot) {
            RowArray friction = robot.parameter(PhysicsParameter.GEOM_FRICTION);
            int[] selected = robot.parts().geoms(geoms);
            var contacts = new FrictionContacts(robot, selected);
            contacts.requireControl();
            int[] pairs = contacts.pairs();
            RowArray pairFriction = pairs.length > 0 ? robot.parameter(PhysicsParameter.PAIR_FRICTION) : null;
            Range factors = Range.of("scale", scale);
            return (row, random, strength) -> {
                double factor = factors.drawFactor(random, strength);
                for (int geom : selected) friction.multiply(row, 3 * geom, factor);
                if (pairFriction == null) return;
                // A pair has five coefficients, of which the first two are the sliding friction in two directions.
                for (int pair : pairs) {
                    pairFriction.multiply(row, 5 * pair, factor);
                    pairFriction.multiply(row, 5 * pair + 1, factor);
                }
            };
        }

        @Override
        public void requireEffect(Robot robot) {
            Range factors = Range.of("scale", scale);
            if (!factors.isAlways(1)) {
                new FrictionContacts(robot, robot.parts().geoms(geoms)).requireEffect(factors.high());
            }
        }
    }

    /** Multiplies each joint's damping by `scale` and adds `add`. */
    public record Damping(
            @Setting(ALL) List<String> joints,
            @Setting(SAME) List<Double> scale,
            @Setting(NONE) List<Double> add) implements JointEvent {
        public Damping {
            ScaleAndAdd.of(scale, add);
        }

        @Override
        public PhysicsParameter parameter() {
            return PhysicsParameter.DOF_DAMPING;
        }
    }

    /** Multiplies each joint's armature by `scale` and adds `add`. */
    public record Armature(
            @Setting(ALL) List<String> joints,
            @Setting(SAME) List<Double> scale,
            @Setting(NONE) List<Double> add) implements JointEvent {
        public Armature {
            ScaleAndAdd.of(scale, add);
        }

        @Override
        public PhysicsParameter parameter() {
            return PhysicsParameter.DOF_ARMATURE;
        }
    }

    /** Multiplies each joint's dry friction by `scale` and adds `add`. */
    public record JointFriction(
            @Setting(ALL) List<String> joints,
            @Setting(SAME) List<Double> scale,
            @Setting(NONE) List<Double> add) implements JointEvent {
        public JointFriction {
            ScaleAndAdd.of(scale, add);
        }

        @Override
        public PhysicsParameter parameter() {
            return PhysicsParameter.DOF_FRICTION_LOSS;
        }
    }

    /** Multiplies the gains of each actuator's servo or PD loop. */
    public record Gains(
            @Setting(ALL) List<String> actuators,
            @Setting(SAME) List<Double> kp,
            @Setting(SAME) List<Double> kd) implements EventTerm {
        public Gains {
            Range.atLeast(0, "kp", kp);
            Range.atLeast(0, "kd", kd);
        }

        @Override
        public Event build(Robot robot) {
            List<SimModel.Actuator> all = robot.model().actuators();
            IntPredicate isServo =
                    actuator -> all.get(actuator).kp() > 0 || all.get(actuator).kd() > 0;
            int[] selected = Selections.actuators(
                    robot,
                    actuators,
                    isServo.or(robot::hasFeedbackLoop),
                    "has no gains to change: select <position>, <velocity> or <intvelocity> servos,"
                            + " or motors whose action has kp or kd");
            Range[] ranges = {Range.of("kp", kp), Range.of("kd", kd)};
            RowArray loops = robot.gainFactors();
            RowArray[] servos = Arrays.stream(selected).anyMatch(isServo)
                    ? new RowArray[] {robot.parameter(PhysicsParameter.KP), robot.parameter(PhysicsParameter.KD)}
                    : new RowArray[0];
            return (row, random, strength) -> {
                for (int actuator : selected) {
                    for (int gain = 0; gain < 2; gain++) {
                        double factor = ranges[gain].drawFactor(random, strength);
                        loops.multiply(row, 2 * actuator + gain, factor);
                        if (servos.length > 0) servos[gain].multiply(row, actuator, factor);
                    }
                }
            };
        }
    }

    /** Adds to the gravity vector. */
    public record Gravity(@Setting(Setting.INLINE) Range.Xyz axes) implements EventTerm {
        @Override
        public Event build(Robot robot) {
            return shift(activeParameter(robot, PhysicsParameter.GRAVITY), new int[] {0, 1, 2}, axes.ranges());
        }
    }

    /**
     * Makes an added mass or a force act at the origin of a massless body. Asking for the centres of mass is enough,
     * because the task then resets those of massless bodies to their origins.
     */
    static void centerMasslessBodies(Robot robot, int... bodies) {
        List<Double> masses = TermFunctions.modelValues(robot, PhysicsParameter.BODY_MASS);
        if (Arrays.stream(bodies).anyMatch(body -> masses.get(body) == 0)) {
            var _ = robot.parameter(PhysicsParameter.BODY_IPOS);
        }
    }

    /** The array of a parameter. The event is unfit if the model's flags make MuJoCo ignore that parameter. */
    private static RowArray activeParameter(Robot robot, PhysicsParameter parameter) {
        if (robot.mechanics().ignoredParameters().contains(parameter)) {
            robot.reportUnfit("it changes " + parameter
                    + ", which the model's <flag> switches off: switch that on, or remove the entry");
        }
        return robot.parameter(parameter);
    }

    private static EventTerm.Event shift(RowArray vectors, int[] columns, Range[] xyz) {
        return (row, random, strength) -> {
            for (int column : columns) vectors.add(row, column, strength * xyz[column % 3].draw(random));
        };
    }

    /** An event that scales, and adds to, one parameter of each selected joint. */
    interface JointEvent extends EventTerm, EffectCheck {
        List<String> joints();

        List<Double> scale();

        List<Double> add();

        PhysicsParameter parameter();

        @Override
        default Event build(Robot robot) {
            ScaleAndAdd change = ScaleAndAdd.of(scale(), add());
            RowArray values = activeParameter(robot, parameter());
            int[] dofs = robot.parts().jointVelocities(joints());
            return (row, random, strength) -> {
                for (int dof : dofs) values.set(row, dof, change.apply(values.get(row, dof), random, strength));
            };
        }

        @Override
        default void requireEffect(Robot robot) {
            if (!ScaleAndAdd.of(scale(), add()).onlyScales()) return;
            List<Double> values = TermFunctions.modelValues(robot, parameter());
            Predicate<SimModel.Joint> positive = joint -> values.get(joint.qvelIndex()) > 0;
            Selections.requireJoints(robot, joints(), positive, "has a value of 0, which scale cannot change: use add");
        }
    }

    /** A random change to a value that cannot be negative. */
    private record ScaleAndAdd(Range scale, Range add) {
        static ScaleAndAdd of(List<Double> scale, List<Double> add) {
            return new ScaleAndAdd(Range.atLeast(0, "scale", scale), Range.of("add", add));
        }

        double apply(double value, RandomGenerator random, double strength) {
            return Math.max(0, value * scale.drawFactor(random, strength) + strength * add.draw(random));
        }

        boolean onlyScales() {
            return add.isAlways(0) && !scale.isAlways(1);
        }
    }
}
