package dev.canter.env.sim;

import dev.canter.common.internal.Problems;
import dev.canter.env.BackendTimings;
import dev.canter.env.Optimization;
import dev.canter.env.scene.Solid;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The contract of {@link SimBackend} around an engine that knows only single rows. */
final class EngineBackend implements SimBackend {
    private final SimEngine engine;
    private final SimModel model;
    private final Capabilities capabilities;
    private final SimData data;
    private final Gate gate;
    private final Stepper stepper;
    private final StateWriter writer;
    private final int wantedWorkers;
    private @Nullable RowPool pool;

    EngineBackend(SimEngine engine, SimModel model, int rows, int workers) {
        this.engine = engine;
        wantedWorkers = workers;
        this.model = model;
        capabilities = engine.capabilities();
        new Problems()
                .atLeast("the rows of a backend", rows, 1)
                .atLeast("the workers of a backend", workers, 1)
                .collect(() -> capabilities.requireFit(engine.type(), model))
                .throwIfAny();
        data = new SimData(model, rows);
        gate = new Gate(engine.type(), capabilities, rows);
        stepper = new Stepper(engine, data, gate);
        writer = new StateWriter(engine, model, data, gate);
    }

    @Override
    public String type() {
        return engine.type();
    }

    @Override
    public int rows() {
        return data.rows();
    }

    @Override
    public SimModel model() {
        return model;
    }

    @Override
    public Capabilities capabilities() {
        return capabilities;
    }

    @Override
    public double[] view(Field field) {
        if (!capabilities.fields().contains(field)) throw gate.unsupported("a view of " + field);
        if (!data.uses(field)) gate.requireUnbuilt("a view of " + field);
        return data.use(field);
    }

    @Override
    public TrackedBodies track(int... bodies) {
        gate.requireDeclared(Capability.TRACKED_BODIES);
        gate.requireUnbuilt("tracked bodies");
        for (int body : bodies) Objects.checkIndex(body, model.bodies().size());
        data.tracked().add(TrackedBodies.allocate(bodies, rows()));
        return data.tracked().getLast();
    }

    @Override
    public void materialize() {
        gate.requireUnbuilt("materialize()");
        engine.start(data, workers());
        pool = new RowPool(workers());
        gate.setMaterialized();
        var all = new ResetBatch(model, rows());
        for (int row = 0; row < rows(); row++) all.add(row);
        writer.reset(all, pool);
    }

    @Override
    public Optional<Completion> step(double[] controls, int substeps) {
        gate.requireReady(Capability.STEPPING);
        Stepper.requireValid(this, controls, substeps);
        stepper.step(controls, substeps, pool());
        return Optional.empty();
    }

    @Override
    public @Nullable String divergence(int row) {
        return data.divergence(row);
    }

    @Override
    public void setState(ResetBatch batch) {
        gate.requireBuilt(Capability.SELECTED_RESET);
        batch.check(type(), model, rows(), capabilities);
        writer.reset(batch, pool());
    }

    @Override
    public double[] parameter(PhysicsParameter parameter, int row) {
        if (!capabilities.parameters().contains(parameter)) throw gate.unsupported("randomising " + parameter);
        return data.copyOf(parameter, Objects.checkIndex(row, rows()));
    }

    @Override
    public void setSubstepControl(@Nullable SubstepControl control) {
        gate.requireDeclared(Capability.SUBSTEP_CONTROL);
        stepper.setControl(
                control,
                capabilities.has(Capability.FORCES)
                        ? rows() * 6 * model.bodies().size()
                        : 0);
    }

    @Override
    public void stageWrench(int row, int body, double[] wrench) {
        forces().stage(row, body, wrench);
    }

    @Override
    public void clearStagedWrenches() {
        forces().clearStaged();
    }

    @Override
    public void setJointForces(double[] forces) {
        forces().setJoints(forces);
    }

    @Override
    public void setBodyWrenches(double[] wrenches) {
        forces().setWrenches(wrenches);
    }

    @Override
    public void kick(int row, double[] change) {
        gate.requireReady(Capability.KICKS);
        writer.kick(row, change);
    }

    @Override
    public void setMocap(int body, int[] rows, double[] poses) {
        gate.requireReady(Capability.MOCAP);
        writer.setMocap(body, rows, poses);
    }

    @Override
    public Snapshot snapshot() {
        gate.requireReady(Capability.SNAPSHOTS);
        return Snapshot.take(model, data);
    }

    @Override
    public void restore(Snapshot snapshot) {
        gate.requireReady(Capability.SNAPSHOTS);
        writer.restore(snapshot, pool());
    }

    @Override
    public List<Solid> solids(int row) {
        gate.requireReady(Capability.DRAWING);
        return engine.solids(Objects.checkIndex(row, rows()));
    }

    @Override
    public void saveRow(int row, DataOutput out) throws IOException {
        gate.requireReady(Capability.SAVED_STATE);
        data.saveRow(Objects.checkIndex(row, rows()), out);
        engine.saveRow(row, out);
    }

    @Override
    public void loadRow(int row, DataInput in) throws IOException {
        gate.requireBuilt(Capability.SAVED_STATE);
        writer.load(row, in);
    }

    @Override
    public BackendTimings timings() {
        return stepper.timings;
    }

    @Override
    public Map<String, Object> diagnostics() {
        gate.requireOpen();
        Map<String, Object> facts = new LinkedHashMap<>(engine.diagnostics());
        facts.put("workers", workers());
        Optimization ifWanted = workers() > 1 ? Optimization.ENABLED : Optimization.disabled("there is only one row");
        facts.put("parallel_rows", wantedWorkers > 1 ? ifWanted : Optimization.NOT_REQUESTED);
        facts.put(AsyncBackend.OPTIMIZATION, Optimization.NOT_REQUESTED);
        return facts;
    }

    @Override
    public void close() {
        if (!gate.close()) return;
        try (engine) {
            if (pool != null) pool.close();
        }
    }

    private int workers() {
        return Math.min(wantedWorkers, rows());
    }

    private Forces forces() {
        gate.requireDeclared(Capability.FORCES);
        return data.forces;
    }

    private RowPool pool() {
        return Objects.requireNonNull(pool);
    }
}
