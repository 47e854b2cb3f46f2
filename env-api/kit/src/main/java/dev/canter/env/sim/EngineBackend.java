package dev.canter.env.sim;

import dev.canter.common.validation.Problems;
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

/**
 * The backend that {@link SimBackend#of} builds around a {@link SimEngine}. It validates each call, and leaves stepping
 * to {@link EngineStepper} and other changes of state to {@link StateWriter}.
 */
final class EngineBackend implements SimBackend {
    private final SimEngine engine;
    private final SimModel model;
    private final Capabilities capabilities;
    private final SimData data;
    private final BackendStatus status;
    private final EngineStepper stepper;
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
        status = new BackendStatus(engine.type(), capabilities, rows);
        stepper = new EngineStepper(engine, data, status);
        writer = new StateWriter(engine, model, data, status);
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
        if (!capabilities.fields().contains(field)) throw status.unsupported("a view of " + field);
        if (!data.uses(field)) status.requireNotMaterialized("a view of " + field);
        return data.use(field);
    }

    @Override
    public TrackedBodies track(int... bodies) {
        status.requireDeclared(Capability.TRACKED_BODIES);
        status.requireNotMaterialized("tracked bodies");
        for (int body : bodies) Objects.checkIndex(body, model.bodies().size());
        TrackedBodies tracked = TrackedBodies.allocate(bodies, rows());
        data.tracked().add(tracked);
        return tracked;
    }

    @Override
    public void materialize() {
        status.requireNotMaterialized("materialize()");
        engine.start(data, workers());
        pool = new RowPool(workers());
        status.setMaterialized();
        var all = new ResetBatch(model, rows());
        for (int row = 0; row < rows(); row++) all.add(row);
        writer.reset(all, pool);
    }

    @Override
    public Optional<Completion> step(double[] controls, int substeps) {
        status.requireReady(Capability.STEPPING);
        EngineStepper.requireValid(this, controls, substeps);
        stepper.step(controls, substeps, pool());
        return Optional.empty();
    }

    @Override
    public @Nullable String divergence(int row) {
        return data.divergence(row);
    }

    @Override
    public void setState(ResetBatch batch) {
        status.requireMaterialized(Capability.SELECTED_RESET);
        batch.check(type(), model, rows(), capabilities);
        writer.reset(batch, pool());
    }

    @Override
    public double[] parameter(PhysicsParameter parameter, int row) {
        if (!capabilities.parameters().contains(parameter)) throw status.unsupported("randomising " + parameter);
        return data.copyOf(parameter, Objects.checkIndex(row, rows()));
    }

    @Override
    public void setSubstepControl(@Nullable SubstepControl control) {
        status.requireDeclared(Capability.SUBSTEP_CONTROL);
        int wrenchValues = rows() * 6 * model.bodies().size();
        stepper.setControl(control, capabilities.has(Capability.FORCES) ? wrenchValues : 0);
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
        status.requireReady(Capability.KICKS);
        writer.kick(row, change);
    }

    @Override
    public void setMocap(int body, int[] rows, double[] poses) {
        status.requireReady(Capability.MOCAP);
        writer.setMocap(body, rows, poses);
    }

    @Override
    public Snapshot snapshot() {
        status.requireReady(Capability.SNAPSHOTS);
        return Snapshot.take(model, data);
    }

    @Override
    public void restore(Snapshot snapshot) {
        status.requireReady(Capability.SNAPSHOTS);
        writer.restore(snapshot, pool());
    }

    @Override
    public List<Solid> solids(int row) {
        status.requireReady(Capability.DRAWING);
        return engine.solids(Objects.checkIndex(row, rows()));
    }

    @Override
    public void saveRow(int row, DataOutput out) throws IOException {
        status.requireReady(Capability.SAVED_STATE);
        data.saveRow(Objects.checkIndex(row, rows()), out);
        engine.saveRow(row, out);
    }

    @Override
    public void loadRow(int row, DataInput in) throws IOException {
        status.requireMaterialized(Capability.SAVED_STATE);
        writer.load(row, in);
    }

    @Override
    public BackendTimings timings() {
        return stepper.timings;
    }

    @Override
    public Map<String, Object> diagnostics() {
        status.requireOpen();
        Map<String, Object> facts = new LinkedHashMap<>(engine.diagnostics());
        facts.put("workers", workers());
        Optimization ifWanted = workers() > 1 ? Optimization.ENABLED : Optimization.disabled("there is only one row");
        facts.put("parallel_rows", wantedWorkers > 1 ? ifWanted : Optimization.NOT_REQUESTED);
        facts.put(AsyncBackend.OPTIMIZATION, Optimization.NOT_REQUESTED);
        return facts;
    }

    @Override
    public void close() {
        if (!status.close()) return;
        try (engine) {
            if (pool != null) pool.close();
        }
    }

    private int workers() {
        return Math.min(wantedWorkers, rows());
    }

    private AppliedForces forces() {
        status.requireDeclared(Capability.FORCES);
        return data.forces;
    }

    private RowPool pool() {
        return Objects.requireNonNull(pool);
    }
}
