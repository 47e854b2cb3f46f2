package dev.canter.backends.mujoco;

import dev.canter.backends.mujoco.binding.MjModel;
import dev.canter.backends.mujoco.binding.MjSize;
import dev.canter.backends.mujoco.binding.ModelArray;
import dev.canter.env.sim.PhysicsParameter;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** Maps each {@link PhysicsParameter} to the array of {@code mjModel} that holds it. */
final class ModelParameters {
    private ModelParameters() {}

    /** The model's own values. It has gains only if it has a servo, and pair friction only if it has a pair. */
    static Map<PhysicsParameter, List<Double>> defaults(MjModel model) {
        int actuators = model.count(MjSize.NACTUATOR);
        boolean servos = IntStream.range(0, actuators).anyMatch(actuator -> ForceLaw.hasGains(model, actuator));
        Map<PhysicsParameter, List<Double>> defaults = new EnumMap<>(PhysicsParameter.class);
        for (PhysicsParameter parameter : PhysicsParameter.values()) {
            if (!servos && (parameter == PhysicsParameter.KP || parameter == PhysicsParameter.KD)) continue;
            if (parameter == PhysicsParameter.PAIR_FRICTION && model.count(MjSize.NPAIR) == 0) continue;
            DoubleStream values = switch (parameter) {
                case KP -> IntStream.range(0, actuators).mapToDouble(actuator -> ForceLaw.kp(model, actuator));
                case KD -> IntStream.range(0, actuators).mapToDouble(actuator -> ForceLaw.kd(model, actuator));
                default -> Arrays.stream(segment(model, parameter).toArray(ValueLayout.JAVA_DOUBLE));
            };
            defaults.put(parameter, values.boxed().toList());
        }
        return Collections.unmodifiableMap(defaults);
    }

    /**
     * Writes a row's values into a copy of {@code original}. The gains of actuators that are not servos are ignored.
     */
    static void write(MjModel original, MjModel copy, PhysicsParameter parameter, double[] values, int at, int width) {
        switch (parameter) {
            case KP -> {
                for (int i = 0; i < width; i++) ForceLaw.setKp(original, copy, i, values[at + i]);
            }
            case KD -> {
                for (int i = 0; i < width; i++) ForceLaw.setKd(original, copy, i, values[at + i]);
            }
            default -> MemorySegment.copy(values, at, segment(copy, parameter), ValueLayout.JAVA_DOUBLE, 0, width);
        }
    }

    /** The memory that writing a parameter may change. The two gains share their two arrays. */
    static MemorySegment segment(MjModel model, PhysicsParameter parameter) {
        return switch (parameter) {
            case GRAVITY -> model.gravity();
            case BODY_MASS -> model.array(ModelArray.BODY_MASS);
            case BODY_IPOS -> model.array(ModelArray.BODY_IPOS);
            case BODY_INERTIA -> model.array(ModelArray.BODY_INERTIA);
            case BODY_IQUAT -> model.array(ModelArray.BODY_IQUAT);
            case DOF_ARMATURE -> model.array(ModelArray.DOF_ARMATURE);
            case DOF_DAMPING -> model.array(ModelArray.DOF_DAMPING);
            case DOF_FRICTION_LOSS -> model.array(ModelArray.DOF_FRICTIONLOSS);
            case GEOM_FRICTION -> model.array(ModelArray.GEOM_FRICTION);
            case GEOM_SIZE -> model.array(ModelArray.GEOM_SIZE);
            case GEOM_SOLREF -> model.array(ModelArray.GEOM_SOLREF);
            case GEOM_SOLIMP -> model.array(ModelArray.GEOM_SOLIMP);
            case PAIR_FRICTION -> model.array(ModelArray.PAIR_FRICTION);
            case KP -> model.array(ModelArray.ACTUATOR_GAINPRM);
            case KD -> model.array(ModelArray.ACTUATOR_BIASPRM);
        };
    }
}
