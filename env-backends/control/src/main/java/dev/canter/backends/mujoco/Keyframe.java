package dev.canter.backends.mujoco;

import dev.canter.backends.mujoco.binding.DataArray;
import dev.canter.backends.mujoco.binding.MjData;
import dev.canter.backends.mujoco.binding.MjModel;
import dev.canter.backends.mujoco.binding.MjSize;
import dev.canter.backends.mujoco.binding.ObjectType;
import dev.canter.env.sim.Field;
import dev.canter.env.sim.SimData;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * The state that a reset starts from, as {@code mj_resetDataKeyframe} sets it.
 *
 * @param hiddenState the {@link MjData#HIDDEN_STATE}, which includes the actuators' activations
 */
@SuppressWarnings("ArrayRecordComponent") // never compared
record Keyframe(
        double[] positions,
        double[] velocities,
        double[] controls,
        double[] mocap,
        double[] actuatorLengths,
        MemorySegment hiddenState) {
    /** Reads a named keyframe, or for the empty name the model's default state. It overwrites {@code data}. */
    static Keyframe read(MjModel model, String name, MjData data) {
        int index = IntStream.range(0, model.count(MjSize.NKEY))
                .filter(key ->
                        !name.isEmpty() && model.name(ObjectType.KEYFRAME, key).equals(name))
                .findFirst()
                .orElse(-1);
        data.reset(model, index);
        MemorySegment hiddenState =
                Arena.ofAuto().allocate(ValueLayout.JAVA_DOUBLE, model.stateSize(MjData.HIDDEN_STATE));
        data.readHidden(model, hiddenState);
        data.computeActuatorLengths(model);
        return new Keyframe(
                copy(data, DataArray.QPOS),
                copy(data, DataArray.QVEL),
                copy(data, DataArray.CTRL),
                copy(data, DataArray.MOCAP_POS, DataArray.MOCAP_QUAT),
                copy(data, DataArray.ACTUATOR_LENGTH),
                hiddenState);
    }

    /** Copies this state to a row, except for the positions and velocities, which the task's reset supplies. */
    void apply(SimData rows, int row, MemorySegment rowHidden) {
        System.arraycopy(controls, 0, rows.field(Field.CTRL), row * controls.length, controls.length);
        System.arraycopy(mocap, 0, rows.field(Field.MOCAP), row * mocap.length, mocap.length);
        rowHidden.copyFrom(hiddenState);
    }

    private static double[] copy(MjData data, DataArray... arrays) {
        double[] values =
                new double[Arrays.stream(arrays).mapToInt(data::length).sum()];
        int at = 0;
        for (DataArray array : arrays) at = data.read(array, values, at);
        return values;
    }
}
