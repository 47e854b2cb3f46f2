package dev.canter.env.sim;

import dev.canter.common.internal.Failures;
import dev.canter.common.validation.Problems;
import dev.canter.env.BackendTimings;
import dev.canter.env.Shard;
import dev.canter.env.VectorEnv;
import dev.canter.env.scene.Visible;
import dev.canter.env.space.Actions;
import dev.canter.env.space.EnvSpec;
import dev.canter.env.space.Observations;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * An environment on a {@link SimBackend}. A subclass, called the task, requests its views in its constructor and
 * implements {@link #control}, {@link #judge}, {@link #begin} and {@link #observe}. This class steps, resets, saves and
 * closes the backend.
 */
public abstract class SimEnv extends VectorEnv {
    private final SimBackend backend;
    private final int substeps;
    private final double[] controls;
    private final ResetBatch batch;
    private final StepLog log = new StepLog();
    private final CompletionTracker tokens;
    private boolean materialized;
    private boolean stepping;

    /** The environment owns {@code backend}, and advances it by {@code substeps} in each step. */
    protected SimEnv(EnvSpec spec, Shard shard, SimBackend backend, int substeps) {
        super(spec, shard);
        int rows = backend.rows();
        new Problems()
                .require(rows == shard.rows(), "the rows of the backend", rows, "the shard's " + shard.rows())
                .atLeast("the substeps of a step", substeps, 1)
                .throwIfAny();
        this.backend = backend;
        tokens = new CompletionTracker(backend);
        this.substeps = substeps;
        controls = new double[backend.rows() * backend.model().actuators().size()];
        batch = new ResetBatch(backend.model(), backend.rows());
    }

    /** Runs a task's constructor, and closes the backend if that fails. */
    public static <E extends SimEnv> E build(SimBackend backend, Function<SimBackend, E> constructor) {
        try {
            return constructor.apply(backend);
        } catch (RuntimeException | Error e) {
            Failures.closeAfter(e, backend);
            throw e;
        }
    }

    public final SimBackend backend() {
        return backend;
    }

    public final int substeps() {
        return substeps;
    }

    /** The seconds of one step. */
    public final double controlTimestep() {
        return substeps * backend.model().timestep();
    }

    /** Draws the backend's solids. A task overrides this with a {@link SimDrawing} that has its own camera or marks. */
    @Override
    public Optional<Visible> visible(int row) {
        return backend.capabilities().has(Capability.DRAWING)
                ? Optional.of(new SimDrawing(this, row))
                : Optional.empty();
    }

    /** Whether every step that succeeds has a {@link #completion}. */
    public final boolean producesCompletions() {
        return tokens.areDeclared();
    }

    /** The token of the last step, if all of it succeeded and nothing has been reset or loaded since. */
    public final Optional<Completion> completion() {
        return tokens.published();
    }

    /** The last step's controls, even if they were refused, as a live, read-only array of [rows, actuators]. */
    public final double[] controls() {
        return controls;
    }

    /** Values that the task has logged about the last step or reset. */
    public final StepLog log() {
        return log;
    }

    /** Turns actions into controls of [rows, actuators], without moving the simulator. */
    protected abstract void control(Actions actions, double[] controls);

    /** Called once in each step, while an asynchronous backend is still running. It must not read any view. */
    protected void duringPhysics() {}

    /** Called once in each step, when the views show its results and before {@link #judge}. */
    protected void afterPhysics() {}

    /**
     * Reports a row's reward and whether it ends, through {@link #result}. It is not called for a row that diverged.
     */
    protected abstract void judge(int row);

    /** Writes the start of a row's new {@link #episode} into its entry of the batch, which holds the rest state. */
    protected abstract void begin(int row, ResetBatch batch, int entry);

    /**
     * Called when the first {@code count} of {@code rows} have their new state, and before they are observed. Set mocap
     * poses and commands here.
     */
    protected void afterReset(int[] rows, int count) {}

    /** Writes a row's observation, after a step or, if {@code first}, after a reset. */
    protected abstract void observe(int row, boolean first, Observations out);

    /** Writes the state that the task keeps for a row, beyond that of the backend. */
    protected void saveTask(int row, DataOutput out) throws IOException {}

    protected void loadTask(int row, DataInput in) throws IOException {}

    @Override
    protected final void negotiate() {
        var problems = new Problems();
        for (Capability needed : List.of(Capability.STEPPING, Capability.SELECTED_RESET)) {
            if (backend.capabilities().has(needed)) continue;
            problems.add(
                    "the " + backend.type() + " backend does not declare " + needed + ", which an environment needs");
        }
        problems.throwIfAny();
    }

    @Override
    protected final BackendTimings backendTimings() {
        return backend.timings();
    }

    @Override
    protected final void applyActions(Actions actions) {
        control(actions, controls);
        tap().controlled(controls);
        RowArrays.requireFinite("the control", controls, rows(), controls.length / rows());
    }

    @Override
    protected final void advance() {
        tokens.setVisible(false);
        log.clear();
        stepping = true;
        tokens.accept(backend.step(controls, substeps));
        duringPhysics();
        tokens.await();
    }

    @Override
    protected final void endStep(boolean succeeded) {
        if (stepping) tokens.setVisible(succeeded);
        stepping = false;
    }

    @Override
    protected final void updateState(Observations out) {
        afterPhysics();
        for (int row = 0; row < rows(); row++) {
            String divergence = backend.divergence(row);
            if (divergence != null) {
                result(row).drop(divergence);
                continue;
            }
            judge(row);
            observe(row, false, out);
        }
    }

    @Override
    protected final void resetRows(int[] rows, int count, Observations out) {
        tokens.setVisible(false);
        if (!stepping) log.clear();
        if (!materialized) backend.materialize();
        materialized = true;
        batch.clear();
        for (int i = 0; i < count; i++) begin(rows[i], batch, batch.add(rows[i]));
        backend.setState(batch);
        afterReset(rows, count);
        for (int i = 0; i < count; i++) observe(rows[i], true, out);
    }

    @Override
    public final boolean canSaveState() {
        return backend.capabilities().has(Capability.SAVED_STATE);
    }

    @Override
    protected final void saveRow(int row, DataOutput out) throws IOException {
        backend.saveRow(row, out);
        saveTask(row, out);
    }

    @Override
    protected final void loadRow(int row, DataInput in) throws IOException {
        tokens.setVisible(false);
        backend.loadRow(row, in);
        loadTask(row, in);
    }

    @Override
    protected final String backendType() {
        return backend.type();
    }

    @Override
    protected Map<String, Object> probe() {
        return backend.diagnostics();
    }

    @Override
    protected void release() {
        tokens.setVisible(false);
        backend.close();
    }
}
