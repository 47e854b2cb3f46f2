package dev.canter.backends.mujoco;

import dev.canter.backends.mujoco.binding.Call;
import dev.canter.backends.mujoco.binding.Count;
import dev.canter.backends.mujoco.binding.Data;
import dev.canter.backends.mujoco.binding.DataArray;
import dev.canter.backends.mujoco.binding.Model;
import dev.canter.backends.mujoco.binding.ObjectType;
import dev.canter.env.sim.Field;
import dev.canter.env.sim.SimData;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The state that {@code mj_resetDataKeyframe} gives.
 *
 * @param hidden the {@link Data#HIDDEN_STATE}, which has the activations
 */
@SuppressWarnings("ArrayRecordComponent") // never compared
record Keyframe(
        double[] positions,
        double[] velocities,
        double[] controls,
        double[] mocap,
        double[] actuatorLengths,
        MemorySegment hidden) {
    /** The empty name stands for the model's own state. It overwrites {@code data}. */
    static Keyframe read(Model model, String name, Data data) {
        int index = IntStream.range(0, model.count(Count.NKEY))
                .filter(key ->
                        !name.isEmpty() && model.name(ObjectType.KEYFRAME, key).equals(name))
                .findFirst()
                .orElse(-1);
        data.reset(model, index);
        MemorySegment hidden = Arena.ofAuto().allocate(ValueLayout.JAVA_DOUBLE, model.stateSize(Data.HIDDEN_STATE));
        data.readHidden(model, hidden);
        for (Call call : List.of(Call.KINEMATICS, Call.CENTERS_OF_MASS, Call.TENDONS, Call.TRANSMISSIONS)) {
            data.run(call, model);
        }
        return new Keyframe(
                copy(data, DataArray.QPOS),
                copy(data, DataArray.QVEL),
                copy(data, DataArray.CTRL),
                copy(data, DataArray.MOCAP_POS, DataArray.MOCAP_QUAT),
                copy(data, DataArray.ACTUATOR_LENGTH),
                hidden);
    }

    /** Gives a row all of this state but the positions and velocities, which a reset brings along. */
    void apply(SimData rows, int row, MemorySegment rowHidden) {
        System.arraycopy(controls, 0, rows.field(Field.CTRL), row * controls.length, controls.length);
        System.arraycopy(mocap, 0, rows.field(Field.MOCAP), row * mocap.length, mocap.length);
        rowHidden.copyFrom(hidden);
    }

    private static double[] copy(Data data, DataArray... arrays) {
        double[] values =
                new double[Arrays.stream(arrays).mapToInt(data::length).sum()];
        int at = 0;
        for (DataArray array : arrays) at = data.read(array, values, at);
        return values;
    }
}
