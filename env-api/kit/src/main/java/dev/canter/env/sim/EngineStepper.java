package dev.canter.env.sim;

import dev.canter.common.ParallelFor;
import dev.canter.env.BackendTimings;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Takes all rows of an {@link EngineBackend} through the substeps of one step, and times some of the steps. */
final class EngineStepper {
    /** About this much stepping passes between two timed steps, so that reading the clock costs about 0.1%. */
    private static final long SAMPLE_NANOS = 250_000;

    // refresh_cache_ms stays 0, as an engine writes its views as part of its physics.
    final BackendTimings timings = new BackendTimings("set_ctrl_ms", "physics_ms", "refresh_cache_ms");

    private final SimEngine engine;
    private final SimData data;
    private final BackendStatus status;
    private final ParallelFor.Task stepRow = this::stepRow;
    private @Nullable SubstepControl control;
    private double[] substepControls = SimData.UNUSED;
    private double[] substepWrenches = SimData.UNUSED;
    private int substepsAtOnce;
    private long untimedStepsLeft;
    private long controlNanos;
    private long physicsNanos;

    EngineStepper(SimEngine engine, SimData data, BackendStatus status) {
        this.engine = engine;
        this.data = data;
        this.status = status;
    }

    static void requireValid(SimBackend backend, double[] controls, int substeps) {
        RowArrays.require(
                "the controls",
                controls,
                backend.rows(),
                backend.model().actuators().size());
        if (substeps < 1) throw new IllegalArgumentException("a step needs at least 1 substep, not " + substeps);
    }

    void setControl(@Nullable SubstepControl control, int wrenchValues) {
        this.control = control;
        substepControls = new double[data.field(Field.CTRL).length];
        substepWrenches = new double[wrenchValues];
    }

    void step(double[] controls, int substeps, RowPool pool) {
        untimedStepsLeft--;
        controlNanos = 0;
        physicsNanos = 0;
        status.setStepping(true);
        try {
            if (control == null) {
                advance(controls, SimData.UNUSED, substeps, pool);
            } else {
                for (int substep = 0; substep < substeps; substep++) {
                    runSubstepControl(control, controls, substep);
                    advance(substepControls, substepWrenches, 1, pool);
                }
            }
        } finally {
            status.setStepping(false);
        }
        data.forces.clearStaged();
        status.setFaulted(0, data.rows(), false);
        if (untimedStepsLeft >= 0) return;
        timings.set(0, controlNanos);
        timings.set(1, physicsNanos);
        untimedStepsLeft = SAMPLE_NANOS / (1 + controlNanos + physicsNanos);
    }

    private void runSubstepControl(SubstepControl callback, double[] controls, int substep) {
        long start = clock();
        int rows = data.rows();
        System.arraycopy(controls, 0, substepControls, 0, controls.length);
        Arrays.fill(substepWrenches, 0);
        callback.control(substep, substepControls, substepWrenches);
        RowArrays.requireFinite("a substep's control", substepControls, rows, substepControls.length / rows);
        RowArrays.requireFinite("a substep's wrench", substepWrenches, rows, substepWrenches.length / rows);
        controlNanos += clock() - start;
    }

    private void advance(double[] controls, double[] wrenches, int substeps, RowPool pool) {
        long start = clock();
        status.setFaulted(0, data.rows(), true);
        System.arraycopy(controls, 0, data.field(Field.CTRL), 0, controls.length);
        data.forces.updateTotal(wrenches);
        substepsAtOnce = substeps;
        long set = clock();
        pool.run(data.rows(), stepRow);
        controlNanos += set - start;
        physicsNanos += clock() - set;
    }

    /** Reads the clock only in a step that is timed. */
    private long clock() {
        return untimedStepsLeft < 0 ? System.nanoTime() : 0;
    }

    private void stepRow(int row, int worker) {
        if (data.divergence(row) == null) engine.step(row, substepsAtOnce, worker);
    }
}
