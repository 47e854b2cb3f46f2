package dev.canter.backends.mujoco;

import dev.canter.backends.mujoco.binding.Count;
import dev.canter.backends.mujoco.binding.Model;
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

/** Where each {@link PhysicsParameter} lies in a model. */
final class Parameters {
    private Parameters() {}

    /** Gains are among them only if there is a servo to have them, and likewise the friction of pairs. */
    static Map<PhysicsParameter, List<Double>> defaults(Model model) {
        int actuators = model.count(Count.NACTUATOR);
        boolean servos = IntStream.range(0, actuators).anyMatch(actuator -> ForceLaw.hasGains(model, actuator));
        Map<PhysicsParameter, List<Double>> defaults = new EnumMap<>(PhysicsParameter.class);
        for (PhysicsParameter parameter : PhysicsParameter.values()) {
            if (!servos && (parameter == PhysicsParameter.KP || parameter == PhysicsParameter.KD)) continue;
            if (parameter == PhysicsParameter.PAIR_FRICTION && model.count(Count.NPAIR) == 0) continue;
            DoubleStream values = switch (parameter) {
                case KP -> IntStream.range(0, actuators).mapToDouble(actuator -> ForceLaw.kp(model, actuator));
                case KD -> IntStream.range(0, actuators).mapToDouble(actuator -> ForceLaw.kd(model, actuator));
                default -> Arrays.stream(place(model, parameter).toArray(ValueLayout.JAVA_DOUBLE));
            };
            defaults.put(parameter, values.boxed().toList());
        }
        return Collections.unmodifiableMap(defaults);
    }

    /** Puts one row of values into a copy of {@code original}. Gains go to servos only. */
    static void write(Model original, Model copy, PhysicsParameter parameter, double[] values, int at, int width) {
        if (parameter != PhysicsParameter.KP && parameter != PhysicsParameter.KD) {
            MemorySegment.copy(values, at, place(copy, parameter), ValueLayout.JAVA_DOUBLE, 0, width);
            return;
        }
        for (int actuator = 0; actuator < width; actuator++) {
            if (parameter == PhysicsParameter.KP) {
                ForceLaw.setKp(original, copy, actuator, values[at + actuator]);
            } else {
                ForceLaw.setKd(original, copy, actuator, values[at + actuator]);
            }
        }
    }

    static MemorySegment place(Model model, PhysicsParameter parameter) {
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
