package dev.canter.backends.mujoco;

import dev.canter.backends.mujoco.binding.MjData;
import dev.canter.backends.mujoco.binding.MjFunction;
import dev.canter.backends.mujoco.binding.MjModel;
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
 * A worker's private copy of the model, for rows whose physical parameters were randomized. At a row's reset,
 * {@link #derive} computes the constants that depend on its parameters, and packs them with the parameters into a block
 * of bytes. Before each step of that row, {@link #load} only has to copy the block back in.
 */
final class RandomizedModel implements AutoCloseable {
    private static final PhysicsParameter[] PARAMETERS = PhysicsParameter.values();

    /** The arrays that depend on a parameter and that the simulation reads. */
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

    private final MjModel original;
    private final MjModel model;
    private final BoundingVolumes bounds;
    private final MemorySegment[] parts;
    private final byte[] defaults;

    RandomizedModel(MjModel original) {
        this.original = original;
        model = original.copy();
        bounds = new BoundingVolumes(original, model);
        parts = Stream.of(
                        Arrays.stream(PARAMETERS).map(parameter -> ModelParameters.segment(model, parameter)),
                        DERIVED.stream().map(model::array),
                        Stream.of(model.statistics(), bounds.bodyBoxes()))
                .flatMap(Function.identity())
                .filter(part -> part.byteSize() > 0)
                .toArray(MemorySegment[]::new);
        long bytes = Arrays.stream(parts).mapToLong(MemorySegment::byteSize).sum();
        defaults = new byte[Math.toIntExact(bytes)];
        store(defaults);
    }

    /** Whether any of a row's parameters differs from the model's. If none does, the row runs on the shared model. */
    static boolean isNeeded(SimModel description, SimData rows, int row) {
        for (PhysicsParameter parameter : PARAMETERS) {
            double[] values = rows.parameter(parameter);
            if (values.length == 0) continue;
            List<Double> defaults =
                    Objects.requireNonNull(description.defaults().get(parameter));
            for (int i = 0; i < defaults.size(); i++) {
                if (values[row * defaults.size() + i] != defaults.get(i)) return true;
            }
        }
        return false;
    }

    /** Computes a row's block, into {@code reusable} if that is not null. It overwrites {@code data}. */
    byte[] derive(SimData rows, int row, MjData data, byte @Nullable [] reusable) {
        load(defaults);
        for (PhysicsParameter parameter : PARAMETERS) {
            double[] values = rows.parameter(parameter);
            int width = values.length / rows.rows();
            if (width > 0) ModelParameters.write(original, model, parameter, values, row * width, width);
        }
        bounds.refit();
        data.run(MjFunction.RESET_DATA, model);
        data.run(MjFunction.SET_CONSTANTS, model);
        byte[] block = reusable == null ? new byte[defaults.length] : reusable;
        store(block);
        return block;
    }

    MjModel load(byte[] block) {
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
