package dev.canter.backends.mujoco;

import dev.canter.backends.mujoco.binding.DisableFlag;
import dev.canter.backends.mujoco.binding.MjModel;
import dev.canter.backends.mujoco.binding.MjSize;
import dev.canter.backends.mujoco.binding.ModelArray;
import dev.canter.env.robot.Actuation;
import dev.canter.env.robot.Mechanics;
import dev.canter.env.sim.PhysicsParameter;
import dev.canter.env.sim.SimModel;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Reads the {@link Mechanics} of a compiled model, with one keyframe as its default state. */
final class MechanicsReader {
    // Values of mjtTrn, mjtWrap and mjtSensor.
    private static final int SLIDER_CRANK = 2;
    private static final int TENDON = 3;
    private static final int SITE = 4;
    private static final int BODY = 5;
    private static final int WRAP_JOINT = 1;
    private static final int WRAP_SITE = 3;
    private static final int USER_SENSOR = 48;

    private final MjModel model;
    private final SimModel description;
    private final Keyframe keyframe;

    MechanicsReader(CompiledModel compiled, Keyframe keyframe) {
        model = compiled.model();
        description = compiled.description();
        this.keyframe = keyframe;
    }

    Mechanics read() {
        return new Mechanics(
                all(MjSize.NBODY)
                        .mapToObj(body -> model.integer(ModelArray.BODY_PARENTID, body))
                        .toList(),
                all(MjSize.NACTUATOR).mapToObj(this::actuation).toList(),
                Optional.of(new CollisionFilter(model)),
                Arrays.stream(keyframe.velocities()).boxed().toList(),
                Arrays.stream(keyframe.controls()).boxed().toList(),
                ignoredParameters(),
                all(MjSize.NSENSOR)
                        .filter(sensor -> model.isDisabled(DisableFlag.SENSOR)
                                || model.integer(ModelArray.SENSOR_TYPE, sensor) == USER_SENSOR)
                        .boxed()
                        .collect(Collectors.toUnmodifiableSet()));
    }

    private Set<PhysicsParameter> ignoredParameters() {
        Set<PhysicsParameter> ignored = EnumSet.noneOf(PhysicsParameter.class);
        if (model.isDisabled(DisableFlag.GRAVITY)) ignored.add(PhysicsParameter.GRAVITY);
        if (model.isDisabled(DisableFlag.DAMPER)) ignored.add(PhysicsParameter.DOF_DAMPING);
        if (model.isDisabled(DisableFlag.FRICTION_LOSS) || model.isDisabled(DisableFlag.CONSTRAINT)) {
            ignored.add(PhysicsParameter.DOF_FRICTION_LOSS);
        }
        return Set.copyOf(ignored);
    }

    private Actuation actuation(int actuator) {
        int joint = description.actuators().get(actuator).joint();
        boolean limited = joint >= 0 && model.integer(ModelArray.JNT_ACTFRCLIMITED, joint) != 0;
        double gear = gear(actuator);
        Actuation.Kind kind = transmission(actuator) == BODY ? Actuation.Kind.OTHER : ForceLaw.kind(model, actuator);
        double perUnit = ForceLaw.controlPerUnit(model, actuator);
        return new Actuation(
                kind,
                drivenBodies(actuator)
                        .filter(body -> CollisionFilter.moves(model, body))
                        .findFirst()
                        .orElse(0),
                gear,
                kind == Actuation.Kind.MOTOR && gear != 0 ? perUnit / gear : perUnit * gear,
                ForceLaw.controlOffset(model, actuator),
                defaultPosition(actuator, gear),
                limited ? model.number(ModelArray.JNT_ACTFRCRANGE, 2 * joint) : Double.NEGATIVE_INFINITY,
                limited ? model.number(ModelArray.JNT_ACTFRCRANGE, 2 * joint + 1) : Double.POSITIVE_INFINITY,
                gear != 0 && !model.isActuatorDisabled(actuator));
    }

    /**
     * An actuator's gear as one number. On a site, a ball joint or a free joint, MuJoCo's gear is a force vector and a
     * torque vector: this is then the length of the force, or of the torque if the force is 0.
     */
    private double gear(int actuator) {
        if (transmission(actuator) == BODY) return 1;
        boolean vector = transmission(actuator) == SITE
                || joint(actuator).filter(joint -> !isScalar(joint)).isPresent();
        if (!vector) return model.number(ModelArray.ACTUATOR_GEAR, 6 * actuator);
        double force = gearLength(6 * actuator);
        return force > 0 ? force : gearLength(6 * actuator + 3);
    }

    private double gearLength(int from) {
        return Math.sqrt(IntStream.range(from, from + 3)
                .mapToDouble(i -> model.number(ModelArray.ACTUATOR_GEAR, i))
                .map(part -> part * part)
                .sum());
    }

    /** The position of the driven joint, tendon or site in the keyframe, if it has one. */
    private OptionalDouble defaultPosition(int actuator, double gear) {
        Optional<SimModel.Joint> joint = joint(actuator);
        if (joint.isPresent() && isScalar(joint.get())) {
            return OptionalDouble.of(keyframe.positions()[joint.get().qposIndex()]);
        }
        boolean hasLength = switch (transmission(actuator)) {
            case SLIDER_CRANK, TENDON -> true;
            case SITE -> target(actuator, 1) >= 0;
            case BODY -> false;
            default -> joint.orElseThrow().type() == SimModel.JointType.BALL;
        };
        return hasLength && gear != 0
                ? OptionalDouble.of(keyframe.actuatorLengths()[actuator] / gear)
                : OptionalDouble.empty();
    }

    private IntStream drivenBodies(int actuator) {
        int target = target(actuator, 0);
        return switch (transmission(actuator)) {
            case SLIDER_CRANK, SITE ->
                IntStream.of(target, target(actuator, 1))
                        .filter(site -> site >= 0)
                        .map(site -> model.integer(ModelArray.SITE_BODYID, site));
            case TENDON -> {
                int first = model.integer(ModelArray.TENDON_ADR, target);
                yield IntStream.range(first, first + model.integer(ModelArray.TENDON_NUM, target))
                        .map(this::anchoredBody);
            }
            case BODY -> IntStream.of(target);
            default -> IntStream.of(description.joints().get(target).body());
        };
    }

    /** The body that an element of a tendon's path is fastened to; the world for a pulley or a geom. */
    private int anchoredBody(int element) {
        int object = model.integer(ModelArray.WRAP_OBJID, element);
        return switch (model.integer(ModelArray.WRAP_TYPE, element)) {
            case WRAP_JOINT -> description.joints().get(object).body();
            case WRAP_SITE -> model.integer(ModelArray.SITE_BODYID, object);
            default -> 0;
        };
    }

    private Optional<SimModel.Joint> joint(int actuator) {
        int joint = description.actuators().get(actuator).joint();
        return joint < 0 ? Optional.empty() : Optional.of(description.joints().get(joint));
    }

    private static boolean isScalar(SimModel.Joint joint) {
        return joint.type() == SimModel.JointType.HINGE || joint.type() == SimModel.JointType.SLIDE;
    }

    private int transmission(int actuator) {
        return model.integer(ModelArray.ACTUATOR_TRNTYPE, actuator);
    }

    /** The index of the object that an actuator acts on. For {@code which} = 1, that of its second site, or -1. */
    private int target(int actuator, int which) {
        return model.integer(ModelArray.ACTUATOR_TRNID, 2 * actuator + which);
    }

    private IntStream all(MjSize count) {
        return IntStream.range(0, model.count(count));
    }
}
