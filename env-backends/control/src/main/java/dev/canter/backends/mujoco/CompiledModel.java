package dev.canter.backends.mujoco;

import dev.canter.backends.mujoco.binding.MjModel;
import dev.canter.backends.mujoco.binding.MjSize;
import dev.canter.backends.mujoco.binding.ModelArray;
import dev.canter.backends.mujoco.binding.ObjectType;
import dev.canter.common.BadInputException;
import dev.canter.env.sim.SimModel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** A compiled model and its description. All engines of the process share it, so it is never changed or freed. */
record CompiledModel(MjModel model, String name, SimModel description) {
    /** A value of {@code mjtTrn}. It and the one before it are the transmissions that drive a joint. */
    private static final int JOINT_IN_PARENT = 1;

    static CompiledModel of(MjModel model, String name, Optional<Path> file) {
        int actuators = model.count(MjSize.NACTUATOR);
        if (model.count(MjSize.NU) != actuators || model.count(MjSize.NOUT) != actuators) {
            model.close();
            throw new BadInputException(name + " has an actuator with several controls or forces, and Canter drives"
                    + " only those with one of each. Use a motor or a position servo for each joint");
        }
        return new CompiledModel(model, name, describe(model, file));
    }

    private static SimModel describe(MjModel model, Optional<Path> file) {
        List<Integer> mocapBodies = IntStream.range(0, model.count(MjSize.NBODY))
                .filter(body -> model.integer(ModelArray.BODY_MOCAPID, body) >= 0)
                .boxed()
                .toList();
        return new SimModel(
                model.timestep(),
                model.count(MjSize.NQ),
                model.count(MjSize.NV),
                each(model, MjSize.NBODY, body -> model.name(ObjectType.BODY, body)),
                each(model, MjSize.NJNT, joint -> joint(model, joint)),
                each(model, MjSize.NGEOM, geom -> geom(model, geom)),
                each(model, MjSize.NSITE, site -> model.name(ObjectType.SITE, site)),
                each(model, MjSize.NACTUATOR, actuator -> actuator(model, actuator)),
                each(model, MjSize.NSENSOR, sensor -> sensor(model, sensor)),
                mocapBodies,
                rest(model, mocapBodies),
                ModelParameters.defaults(model),
                file);
    }

    private static SimModel.Joint joint(MjModel model, int index) {
        boolean limited = model.integer(ModelArray.JNT_LIMITED, index) != 0;
        return new SimModel.Joint(
                model.name(ObjectType.JOINT, index),
                switch (model.integer(ModelArray.JNT_TYPE, index)) {
                    case 0 -> SimModel.JointType.FREE;
                    case 1 -> SimModel.JointType.BALL;
                    case 2 -> SimModel.JointType.SLIDE;
                    default -> SimModel.JointType.HINGE;
                },
                model.integer(ModelArray.JNT_BODYID, index),
                model.integer(ModelArray.JNT_QPOSADR, index),
                model.integer(ModelArray.JNT_DOFADR, index),
                limited ? model.number(ModelArray.JNT_RANGE, 2 * index) : Double.NEGATIVE_INFINITY,
                limited ? model.number(ModelArray.JNT_RANGE, 2 * index + 1) : Double.POSITIVE_INFINITY);
    }

    private static SimModel.Geom geom(MjModel model, int index) {
        return new SimModel.Geom(model.name(ObjectType.GEOM, index), model.integer(ModelArray.GEOM_BODYID, index));
    }

    private static SimModel.Actuator actuator(MjModel model, int index) {
        boolean limited = model.integer(ModelArray.ACTUATOR_CTRLLIMITED, index) != 0;
        boolean onJoint = model.integer(ModelArray.ACTUATOR_TRNTYPE, index) <= JOINT_IN_PARENT;
        return new SimModel.Actuator(
                model.name(ObjectType.ACTUATOR, index),
                onJoint ? model.integer(ModelArray.ACTUATOR_TRNID, 2 * index) : -1,
                limited ? model.number(ModelArray.ACTUATOR_CTRLRANGE, 2 * index) : Double.NEGATIVE_INFINITY,
                limited ? model.number(ModelArray.ACTUATOR_CTRLRANGE, 2 * index + 1) : Double.POSITIVE_INFINITY,
                ForceLaw.kp(model, index),
                ForceLaw.kd(model, index));
    }

    private static SimModel.Sensor sensor(MjModel model, int index) {
        return new SimModel.Sensor(
                model.name(ObjectType.SENSOR, index),
                model.integer(ModelArray.SENSOR_ADR, index),
                model.integer(ModelArray.SENSOR_DIM, index));
    }

    private static SimModel.Rest rest(MjModel model, List<Integer> mocapBodies) {
        int nq = model.count(MjSize.NQ);
        List<Double> mocap = new ArrayList<>();
        for (int body : mocapBodies) mocap.addAll(row(model, ModelArray.BODY_POS, body, 3));
        for (int body : mocapBodies) mocap.addAll(row(model, ModelArray.BODY_QUAT, body, 4));
        Map<String, List<Double>> keyframes = new HashMap<>();
        for (int key = 0; key < model.count(MjSize.NKEY); key++) {
            String name = model.name(ObjectType.KEYFRAME, key);
            if (!name.isEmpty()) keyframes.put(name, row(model, ModelArray.KEY_QPOS, key, nq));
        }
        return new SimModel.Rest(row(model, ModelArray.QPOS0, 0, nq), List.copyOf(mocap), Map.copyOf(keyframes));
    }

    private static List<Double> row(MjModel model, ModelArray array, int row, int width) {
        return IntStream.range(0, width)
                .mapToObj(i -> model.number(array, row * width + i))
                .toList();
    }

    private static <T> List<T> each(MjModel model, MjSize count, IntFunction<T> describe) {
        return IntStream.range(0, model.count(count)).mapToObj(describe).toList();
    }
}
