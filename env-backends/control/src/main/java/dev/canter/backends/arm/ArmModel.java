package dev.canter.backends.arm;

import dev.canter.env.sim.PhysicsParameter;
import dev.canter.env.sim.SimModel;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The dimensions and the {@link SimModel} of a {@link PlanarArm}: two links that turn about z, a weight at the tip, and
 * a target that the task places.
 */
final class ArmModel {
    // The indices of the bodies. Body 0 is the world.
    static final int UPPER_ARM = 1;
    static final int FOREARM = 2;
    static final int TIP = 3;
    static final int TARGET = 4;
    static final int BODIES = 5;

    static final double UPPER_LENGTH = 0.5;
    static final double FORE_LENGTH = 0.4;
    /** The z of the plane in which the arm moves. */
    static final double HEIGHT = 0.2;

    static final double ELBOW_LIMIT = 2.8;
    static final double SHOULDER_TORQUE = 12;
    static final double ELBOW_TORQUE = 3;

    private static final double NO_LIMIT = Double.POSITIVE_INFINITY;
    private static final List<SimModel.Joint> JOINTS = List.of(
            new SimModel.Joint("shoulder", SimModel.JointType.HINGE, UPPER_ARM, 0, 0, -NO_LIMIT, NO_LIMIT),
            new SimModel.Joint("elbow", SimModel.JointType.HINGE, FOREARM, 1, 1, -ELBOW_LIMIT, ELBOW_LIMIT));
    private static final List<SimModel.Actuator> MOTORS =
            List.of(new SimModel.Actuator("shoulder", 0, -1, 1, 0, 0), new SimModel.Actuator("elbow", 1, -1, 1, 0, 0));
    private static final List<SimModel.Actuator> SERVOS = List.of(
            new SimModel.Actuator("shoulder", 0, -Math.TAU, Math.TAU, 60, 6),
            new SimModel.Actuator("elbow", 1, -ELBOW_LIMIT, ELBOW_LIMIT, 12, 1));

    private ArmModel() {}

    static SimModel of(double timestep, boolean servos) {
        return new SimModel(
                timestep,
                2,
                2,
                List.of("world", "upper_arm", "forearm", "tip", "target"),
                JOINTS,
                List.of(),
                List.of(),
                servos ? SERVOS : MOTORS,
                List.of(new SimModel.Sensor("tip_position", 0, 3), new SimModel.Sensor("tip_to_target", 3, 3)),
                List.of(TARGET),
                new SimModel.Rest(
                        List.of(0.0, 0.0),
                        List.of(0.4, 0.4, HEIGHT, 1.0, 0.0, 0.0, 0.0),
                        Map.of("bent", List.of(0.0, Math.PI / 2))),
                defaults(servos),
                Optional.empty());
    }

    private static Map<PhysicsParameter, List<Double>> defaults(boolean servos) {
        Map<PhysicsParameter, List<Double>> defaults = new EnumMap<>(PhysicsParameter.class);
        defaults.put(PhysicsParameter.GRAVITY, list(0, 0, -9.81));
        defaults.put(PhysicsParameter.BODY_MASS, list(0, 1, 0.6, 0.1, 0));
        defaults.put(
                PhysicsParameter.BODY_IPOS,
                list(0, 0, 0, UPPER_LENGTH / 2, 0, 0, FORE_LENGTH / 2, 0, 0, 0, 0, 0, 0, 0, 0));
        defaults.put(
                PhysicsParameter.BODY_INERTIA,
                list(0, 0, 0, 8e-4, 0.021, 0.021, 3e-4, 0.008, 0.008, 5e-5, 5e-5, 5e-5, 0, 0, 0));
        defaults.put(PhysicsParameter.DOF_ARMATURE, list(0.02, 0.01));
        defaults.put(PhysicsParameter.DOF_DAMPING, list(1.5, 0.4));
        defaults.put(PhysicsParameter.DOF_FRICTION_LOSS, list(0, 0));
        if (servos) {
            defaults.put(
                    PhysicsParameter.KP, list(SERVOS.get(0).kp(), SERVOS.get(1).kp()));
            defaults.put(
                    PhysicsParameter.KD, list(SERVOS.get(0).kd(), SERVOS.get(1).kd()));
        }
        return Collections.unmodifiableMap(defaults);
    }

    private static List<Double> list(double... values) {
        return Arrays.stream(values).boxed().toList();
    }
}
