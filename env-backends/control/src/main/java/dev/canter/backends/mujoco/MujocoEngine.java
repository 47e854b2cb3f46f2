package dev.canter.backends.mujoco;

import dev.canter.backends.mujoco.binding.Call;
import dev.canter.backends.mujoco.binding.Data;
import dev.canter.backends.mujoco.binding.Library;
import dev.canter.backends.mujoco.binding.MujocoException;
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

/** The physics of one backend's rows. An error or a warning of MuJoCo's is the divergence of the row that met it. */
public final class MujocoEngine implements SimEngine {
    private static final Set<Capability> FEATURES = EnumSet.complementOf(EnumSet.of(Capability.COMPLETION_TOKENS));

    private final Library library;
    private final Compiled compiled;
    private final Map<Quantity, double[]> quantities = new EnumMap<>(Quantity.class);
    private final Map<Measurement, double[]> measurements = new EnumMap<>(Measurement.class);
    private final List<Workspace> workspaces = new ArrayList<>();
    private final Scenery scenery;
    private @Nullable SimData data;
    private Row[] rows = {};
    private @Nullable Keyframe start;

    /** What a row has beyond {@link SimData}. */
    private static final class Row {
        final MemorySegment hiddenState;
        byte @Nullable [] constants;

        Row(MemorySegment hiddenState) {
            this.hiddenState = hiddenState;
        }
    }

    MujocoEngine(Library library, Compiled compiled) {
        this.library = library;
        this.compiled = compiled;
        scenery = new Scenery(compiled.model());
    }

    /** A live array of [rows, width], for reading only. Ask before the backend is materialized. */
    public double[] view(Quantity quantity, int backendRows) {
        if (data != null) throw new IllegalStateException("it is too late for a view of " + quantity);
        int width = quantity.array.length(compiled.model());
        return quantities.computeIfAbsent(quantity, _ -> new double[Math.multiplyExact(backendRows, width)]);
    }

    /**
     * The same for a measurement.
     *
     * @hidden
     */
    public double[] view(Measurement measurement, int backendRows) {
        if (data != null) throw new IllegalStateException("it is too late for a view of " + measurement);
        int width = compiled.model().count(measurement.width);
        return measurements.computeIfAbsent(measurement, _ -> new double[Math.multiplyExact(backendRows, width)]);
    }

    /**
     * Has every reset take its controls, activations and mocap poses from a keyframe, or for the empty name from the
     * model, and describes the model with that default state. Ask before the backend is materialized.
     */
    public Mechanics startFrom(String keyframe) {
        if (data != null) throw new IllegalStateException("it is too late to choose a keyframe");
        if (!keyframe.isEmpty()) {
            var _ = model().keyframe(keyframe);
        }
        try (Data scratch = new Data(compiled.model())) {
            start = Keyframe.read(compiled.model(), keyframe, scratch);
            return new MechanicsReader(compiled, start).read();
        } catch (MujocoException e) {
            throw noWorkspace(e);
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
    public void start(SimData shared, int workers) {
        data = shared;
        try {
            for (int i = 0; i < workers; i++) {
                workspaces.add(new Workspace(compiled.model(), shared, quantities, measurements));
            }
            if (start == null) start = Keyframe.read(compiled.model(), "", workspaces.getFirst().data);
        } catch (MujocoException e) {
            throw noWorkspace(e);
        }
        Arena arena = Arena.ofAuto();
        int size = compiled.model().stateSize(Data.HIDDEN_STATE);
        rows = new Row[shared.rows()];
        Arrays.setAll(rows, _ -> new Row(arena.allocate(ValueLayout.JAVA_DOUBLE, size)));
    }

    @Override
    public void reset(int row, int worker) {
        Objects.requireNonNull(start).apply(data(), row, rows[row].hiddenState);
        deriveConstants(row, workspaces.get(worker));
        refresh(row, worker);
    }

    @Override
    public void step(int row, int substeps, int worker) {
        Workspace workspace = load(row, worker);
        try {
            report(row, workspace, workspace.step(row, substeps, rows[row].hiddenState));
        } catch (MujocoException e) {
            report(row, workspace, e.getMessage());
        }
    }

    @Override
    public void refresh(int row, int worker) {
        Workspace workspace = load(row, worker);
        try {
            report(row, workspace, workspace.refresh(row));
        } catch (MujocoException e) {
            report(row, workspace, e.getMessage());
        }
    }

    @Override
    public List<Solid> solids(int row) {
        Workspace workspace = load(row, 0);
        workspace.data.run(Call.KINEMATICS, workspace.model());
        return scenery.solids(workspace.model(), workspace.data);
    }

    @Override
    public void saveRow(int row, DataOutput out) throws IOException {
        for (double value : rows[row].hiddenState.toArray(ValueLayout.JAVA_DOUBLE)) out.writeDouble(value);
        for (double[] values : quantities.values()) {
            int width = values.length / rows.length;
            for (int i = 0; i < width; i++) out.writeDouble(values[row * width + i]);
        }
    }

    @Override
    public void loadRow(int row, DataInput in) throws IOException {
        MemorySegment hidden = rows[row].hiddenState;
        for (long at = 0; at < hidden.byteSize(); at += Double.BYTES) {
            hidden.set(ValueLayout.JAVA_DOUBLE, at, in.readDouble());
        }
        for (double[] values : quantities.values()) {
            int width = values.length / rows.length;
            for (int i = 0; i < width; i++) values[row * width + i] = in.readDouble();
        }
        deriveConstants(row, workspaces.getFirst());
        load(row, 0).measureActuators(row);
    }

    /**
     * For a row that was loaded from format 1. That has gains of 0 for every servo but a plain position servo, and
     * meant the model's own.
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
        deriveConstants(row, workspaces.getFirst());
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
        List<Workspace> open = List.copyOf(workspaces);
        workspaces.clear();
        Failures.closeAll(open);
    }

    private Workspace load(int row, int worker) {
        Workspace workspace = workspaces.get(worker);
        workspace.load(row, rows[row].constants, rows[row].hiddenState);
        return workspace;
    }

    private void deriveConstants(int row, Workspace workspace) {
        byte[] old = rows[row].constants;
        rows[row].constants = null;
        if (!Variant.isNeeded(model(), data(), row)) return;
        try {
            rows[row].constants = workspace.variant().derive(data(), row, workspace.data, old);
            report(row, workspace, workspace.data.warning());
        } catch (MujocoException e) {
            report(row, workspace, e.getMessage());
        }
    }

    private void report(int row, Workspace workspace, @Nullable String trouble) {
        if (trouble == null) return;
        workspace.recover();
        boolean full = trouble.contains("stack overflow") || trouble.contains("arena");
        String remedy = full ? "; raise the memory of the model's <size> element" : "";
        data().diverge(row, "MuJoCo: " + trouble.replaceFirst("\\.$", "") + remedy);
    }

    private BadInputException noWorkspace(MujocoException e) {
        return new BadInputException("MuJoCo has no workspace for " + compiled.name() + ": " + e.getMessage()
                + ". Lower the memory of its <size> element");
    }

    private SimData data() {
        return Objects.requireNonNull(data, "the engine has not started");
    }
}
