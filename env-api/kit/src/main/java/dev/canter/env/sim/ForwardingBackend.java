package dev.canter.env.sim;

import dev.canter.env.BackendTimings;
import dev.canter.env.scene.Solid;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Passes every call on to another backend, so that a wrapper overrides only what it changes. */
public abstract class ForwardingBackend implements SimBackend {
    private final SimBackend inner;

    protected ForwardingBackend(SimBackend inner) {
        this.inner = inner;
    }

    /** Returns the wrapped backend for each call that reads or changes its rows. Override it to act before those. */
    protected SimBackend target() {
        return inner;
    }

    @Override
    public String type() {
        return inner.type();
    }

    @Override
    public String producerId() {
        return inner.producerId();
    }

    @Override
    public int rows() {
        return inner.rows();
    }

    @Override
    public SimModel model() {
        return inner.model();
    }

    @Override
    public Capabilities capabilities() {
        return inner.capabilities();
    }

    @Override
    public double[] view(Field field) {
        return target().view(field);
    }

    @Override
    public TrackedBodies track(int... bodies) {
        return target().track(bodies);
    }

    @Override
    public void materialize() {
        target().materialize();
    }

    @Override
    public Optional<Completion> step(double[] controls, int substeps) {
        return target().step(controls, substeps);
    }

    @Override
    public @Nullable String divergence(int row) {
        return target().divergence(row);
    }

    @Override
    public void setState(ResetBatch batch) {
        target().setState(batch);
    }

    @Override
    public double[] parameter(PhysicsParameter parameter, int row) {
        return target().parameter(parameter, row);
    }

    @Override
    public void setSubstepControl(@Nullable SubstepControl control) {
        target().setSubstepControl(control);
    }

    @Override
    public void stageWrench(int row, int body, double[] wrench) {
        target().stageWrench(row, body, wrench);
    }

    @Override
    public void clearStagedWrenches() {
        target().clearStagedWrenches();
    }

    @Override
    public void setJointForces(double[] forces) {
        target().setJointForces(forces);
    }

    @Override
    public void setBodyWrenches(double[] wrenches) {
        target().setBodyWrenches(wrenches);
    }

    @Override
    public void kick(int row, double[] change) {
        target().kick(row, change);
    }

    @Override
    public void setMocap(int body, int[] rows, double[] poses) {
        target().setMocap(body, rows, poses);
    }

    @Override
    public Snapshot snapshot() {
        return target().snapshot();
    }

    @Override
    public void restore(Snapshot snapshot) {
        target().restore(snapshot);
    }

    @Override
    public List<Solid> solids(int row) {
        return target().solids(row);
    }

    @Override
    public void saveRow(int row, DataOutput out) throws IOException {
        target().saveRow(row, out);
    }

    @Override
    public void loadRow(int row, DataInput in) throws IOException {
        target().loadRow(row, in);
    }

    @Override
    public BackendTimings timings() {
        return target().timings();
    }

    @Override
    public Map<String, Object> diagnostics() {
        return target().diagnostics();
    }

    @Override
    public void close() {
        inner.close();
    }
}
