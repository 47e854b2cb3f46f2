package dev.canter.backends.mujoco;

import dev.canter.backends.mujoco.binding.MjData;
import dev.canter.backends.mujoco.binding.MjFunction;
import dev.canter.backends.mujoco.binding.MujocoException;
import dev.canter.backends.mujoco.binding.MujocoLibrary;
import dev.canter.backends.mujoco.internal.Measurement;
import dev.canter.common.BadInputException;
import dev.canter.common.internal.Failures;
import dev.canter.env.robot.Mechanics;
import dev.canter.env.scene.Solid;
import dev.canter.env.sim.Capabilities;
import dev.canter.env.sim.Capability;
import dev.canter.env.sim.Field;
import dev.canter.env.sim.PhysicsParameter;
import dev.canter.env.sim.SimData;
import dev.canter.env.sim.SimEngine;
import dev.canter.env.sim.SimModel;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Simulates the rows of one backend with MuJoCo. Get one from {@link Mujoco#engine(java.nio.file.Path, double)}. If
 * MuJoCo reports an error or a warning while it simulates a row, that row diverges and the others are unaffected.
 */
public final class MujocoEngine implements SimEngine {
    private static final Set<Capability> FEATURES = EnumSet.complementOf(EnumSet.of(Capability.COMPLETION_TOKENS));

    private final MujocoLibrary library;
    private final CompiledModel compiled;
    private final Map<Quantity, double[]> quantities = new EnumMap<>(Quantity.class);
    private final Map<Measurement, double[]> measurements = new EnumMap<>(Measurement.class);
    private final List<MujocoWorker> workers = new ArrayList<>();
    private final GeomSolids geomSolids;
    private @Nullable SimData data;
    private @Nullable Keyframe initialState;

    /** Each row's {@link MjData#HIDDEN_STATE}. */
    private MemorySegment[] hiddenStates = {};

    /** Each row's constants from {@link RandomizedModel#derive}, or null if it has the model's own parameters. */
    private byte[] @Nullable [] constants = {};

    MujocoEngine(MujocoLibrary library, CompiledModel compiled) {
        this.library = library;
        this.compiled = compiled;
        geomSolids = new GeomSolids(compiled.model());
    }

    /** Returns a live, read-only array of [rows, width]. Call this before the backend is materialized. */
    public double[] view(Quantity quantity, int backendRows) {
        if (data != null) throw new IllegalStateException("it is too late for a view of " + quantity);
        int width = quantity.array.length(compiled.model());
        return quantities.computeIfAbsent(quantity, _ -> new double[Math.multiplyExact(backendRows, width)]);
    }

    /**
     * Like {@link #view(Quantity, int)}, for the values that robot tasks need.
     *
     * @hidden
     */
    @SuppressWarnings("exports") // only for this module's robot task
    public double[] view(Measurement measurement, int backendRows) {
        if (data != null) throw new IllegalStateException("it is too late for a view of " + measurement);
        int width = compiled.model().count(measurement.width);
        return measurements.computeIfAbsent(measurement, _ -> new double[Math.multiplyExact(backendRows, width)]);
    }

    /**
     * Makes every reset take its controls, activations and mocap poses from a keyframe, or for the empty name from the
     * model. Call this before the backend is materialized.
     *
     * @return a description of the model, with that keyframe as its default state
     */
    public Mechanics startFrom(String keyframe) {
        if (data != null) throw new IllegalStateException("it is too late to choose a keyframe");
        if (!keyframe.isEmpty()) {
            var _ = model().keyframe(keyframe); // throws for an unknown name
        }
        try (MjData scratch = new MjData(compiled.model())) {
            initialState = Keyframe.read(compiled.model(), keyframe, scratch);
            return new MechanicsReader(compiled, initialState).read();
        } catch (MujocoException e) {
            throw allocationFailed(e);
        }
    }

    @Override
    public String type() {
        return "mujoco";
    }

    @Override
    public SimModel model() {
        return compiled.description();
    }

    @Override
    public Capabilities capabilities() {
        return new Capabilities(
                FEATURES, EnumSet.allOf(Field.class), model().defaults().keySet());
    }

    @Override
    public void start(SimData shared, int workerCount) {
        data = shared;
        try {
            for (int i = 0; i < workerCount; i++) {
                workers.add(new MujocoWorker(compiled.model(), shared, quantities, measurements));
            }
            if (initialState == null) initialState = Keyframe.read(compiled.model(), "", workers.getFirst().data);
        } catch (MujocoException e) {
            throw allocationFailed(e);
        }
        Arena arena = Arena.ofAuto();
        int size = compiled.model().stateSize(MjData.HIDDEN_STATE);
        hiddenStates = new MemorySegment[shared.rows()];
        Arrays.setAll(hiddenStates, _ -> arena.allocate(ValueLayout.JAVA_DOUBLE, size));
        constants = new byte[shared.rows()][];
    }

    @Override
    public void reset(int row, int worker) {
        Objects.requireNonNull(initialState).apply(data(), row, hiddenStates[row]);
        deriveConstants(row, worker);
        refresh(row, worker);
    }

    @Override
    public void step(int row, int substeps, int worker) {
        try {
            load(row, worker).step(row, substeps, hiddenStates[row]);
        } catch (MujocoException e) {
            diverge(row, worker, e);
        }
    }

    @Override
    public void refresh(int row, int worker) {
        try {
            load(row, worker).refresh(row);
        } catch (MujocoException e) {
            diverge(row, worker, e);
        }
    }

    @Override
    public List<Solid> solids(int row) {
        MujocoWorker worker = load(row, 0);
        worker.data.run(MjFunction.KINEMATICS, worker.model());
        return geomSolids.of(worker.model(), worker.data);
    }

    @Override
    public void saveRow(int row, DataOutput out) throws IOException {
        for (double value : hiddenStates[row].toArray(ValueLayout.JAVA_DOUBLE)) out.writeDouble(value);
        for (double[] values : quantities.values()) {
            int width = values.length / data().rows();
            for (int i = 0; i < width; i++) out.writeDouble(values[row * width + i]);
        }
    }

    @Override
    public void loadRow(int row, DataInput in) throws IOException {
        for (long at = 0; at < hiddenStates[row].byteSize(); at += Double.BYTES) {
            hiddenStates[row].set(ValueLayout.JAVA_DOUBLE, at, in.readDouble());
        }
        for (double[] values : quantities.values()) {
            int width = values.length / data().rows();
            for (int i = 0; i < width; i++) values[row * width + i] = in.readDouble();
        }
        deriveConstants(row, 0);
        load(row, 0).measureActuators(row);
    }

    /**
     * Migrates a row that was just loaded from format 1. That format saved the gains of plain position servos only, and
     * 0 for other servos, which ran with the model's gains.
     *
     * @hidden
     */
    public void restoreUnsavedGains(int row) {
        int actuators = model().actuators().size();
        double[] kp = data().parameter(PhysicsParameter.KP);
        double[] kd = data().parameter(PhysicsParameter.KD);
        for (int actuator = 0; actuator < actuators; actuator++) {
            if (ForceLaw.isPlainPositionServo(compiled.model(), actuator)) continue;
            if (kp.length > 0) kp[row * actuators + actuator] = ForceLaw.kp(compiled.model(), actuator);
            if (kd.length > 0) kd[row * actuators + actuator] = ForceLaw.kd(compiled.model(), actuator);
        }
        deriveConstants(row, 0);
    }

    @Override
    public Map<String, Object> diagnostics() {
        return Map.of(
                "engine_version", Mujoco.VERSION,
                "library", library.file().toString(),
                "model", compiled.name(),
                "timestep", model().timestep(),
                "error_recovery", library.errorRecovery());
    }

    @Override
    public void close() {
        List<MujocoWorker> open = List.copyOf(workers);
        workers.clear();
        Failures.closeAll(open);
    }

    private MujocoWorker load(int row, int worker) {
        workers.get(worker).load(row, constants[row], hiddenStates[row]);
        return workers.get(worker);
    }

    private void deriveConstants(int row, int worker) {
        byte[] reusable = constants[row];
        constants[row] = null;
        if (!RandomizedModel.isNeeded(model(), data(), row)) return;
        try {
            MjData scratch = workers.get(worker).data;
            constants[row] = workers.get(worker).randomizedModel().derive(data(), row, scratch, reusable);
            scratch.throwIfWarned();
        } catch (MujocoException e) {
            diverge(row, worker, e);
        }
    }

    private void diverge(int row, int worker, MujocoException e) {
        workers.get(worker).recover();
        String reason = String.valueOf(e.getMessage());
        boolean outOfMemory = reason.contains("stack overflow") || reason.contains("arena");
        String remedy = outOfMemory ? "; raise the memory of the model's <size> element" : "";
        data().diverge(row, "MuJoCo: " + reason.replaceFirst("\\.$", "") + remedy);
    }

    private BadInputException allocationFailed(MujocoException e) {
        return new BadInputException("MuJoCo has no workspace for " + compiled.name() + ": " + e.getMessage()
                + ". Lower the memory of its <size> element");
    }

    private SimData data() {
        return Objects.requireNonNull(data, "the engine has not started");
    }
}
