package dev.canter.backends.mujoco;

import dev.canter.backends.mujoco.binding.Call;
import dev.canter.backends.mujoco.binding.Data;
import dev.canter.backends.mujoco.binding.Model;
import dev.canter.backends.mujoco.binding.ModelArray;
import dev.canter.env.sim.PhysicsParameter;
import dev.canter.env.sim.SimData;
import dev.canter.env.sim.SimModel;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A worker's own copy of the model, which takes on the parameters of one row after another. What follows from them is
 * computed once, at a reset, and kept with the row as a block of bytes that a step only has to copy in.
 */
final class Variant implements AutoCloseable {
    private static final PhysicsParameter[] PARAMETERS = PhysicsParameter.values();

    /** All that the physics reads and that depends on a parameter. */
    private static final List<ModelArray> DERIVED = List.of(
            ModelArray.BODY_SAMEFRAME,
            ModelArray.BODY_SUBTREEMASS,
            ModelArray.BODY_INVWEIGHT0,
            ModelArray.DOF_INVWEIGHT0,
            ModelArray.DOF_M0,
            ModelArray.GEOM_SAMEFRAME,
            ModelArray.GEOM_AABB,
            ModelArray.GEOM_RBOUND,
            ModelArray.SITE_SAMEFRAME,
            ModelArray.CAM_POSCOM0,
            ModelArray.CAM_POS0,
            ModelArray.CAM_MAT0,
            ModelArray.FLEXEDGE_INVWEIGHT0,
            ModelArray.EFM0_L,
            ModelArray.EQ_DATA,
            ModelArray.TENDON_LENGTH0,
            ModelArray.TENDON_INVWEIGHT0,
            ModelArray.ACTUATOR_ACC0,
            ModelArray.ACTUATOR_LENGTH0);

    private final Model original;
    private final Model model;
    private final Bounds bounds;
    private final MemorySegment[] parts;
    private final byte[] defaults;

    Variant(Model original) {
        this.original = original;
        model = original.copy();
        bounds = new Bounds(original, model);
        parts = Stream.of(
                        Arrays.stream(PARAMETERS).map(parameter -> Parameters.place(model, parameter)),
                        DERIVED.stream().map(model::array),
                        Stream.of(model.statistics(), bounds.ofBodies()))
                .flatMap(Function.identity())
                .filter(part -> part.byteSize() > 0)
                .toArray(MemorySegment[]::new);
        defaults = new byte
                [Math.toIntExact(
                        Arrays.stream(parts).mapToLong(MemorySegment::byteSize).sum())];
        store(defaults);
    }

    /** Whether a row differs from the model. One that does not runs on the model itself, whatever its neighbours do. */
    static boolean isNeeded(SimModel description, SimData rows, int row) {
        for (PhysicsParameter parameter : PARAMETERS) {
            double[] values = rows.parameter(parameter);
            if (values.length == 0) continue;
            List<Double> usual = Objects.requireNonNull(description.defaults().get(parameter));
            for (int i = 0; i < usual.size(); i++) {
                if (values[row * usual.size() + i] != usual.get(i)) return true;
            }
        }
        return false;
    }

    /** Computes a row's block, in its old one if it has one. It overwrites {@code data}. */
    byte[] derive(SimData rows, int row, Data data, byte @Nullable [] old) {
        select(defaults);
        for (PhysicsParameter parameter : PARAMETERS) {
            double[] values = rows.parameter(parameter);
            int width = values.length / rows.rows();
            if (width > 0) Parameters.write(original, model, parameter, values, row * width, width);
        }
        bounds.refit();
        data.run(Call.RESET_DATA, model);
        data.run(Call.SET_CONSTANTS, model);
        byte[] block = old == null ? new byte[defaults.length] : old;
        store(block);
        return block;
    }

    Model select(byte[] block) {
        int at = 0;
        for (MemorySegment part : parts) {
            MemorySegment.copy(block, at, part, ValueLayout.JAVA_BYTE, 0, (int) part.byteSize());
            at += (int) part.byteSize();
        }
        return model;
    }

    private void store(byte[] block) {
        int at = 0;
        for (MemorySegment part : parts) {
            MemorySegment.copy(part, ValueLayout.JAVA_BYTE, 0, block, at, (int) part.byteSize());
            at += (int) part.byteSize();
        }
    }

    @Override
    public void close() {
        model.close();
    }
}
