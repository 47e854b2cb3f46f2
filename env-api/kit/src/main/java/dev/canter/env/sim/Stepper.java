package dev.canter.env.sim;

import dev.canter.common.ParallelFor;
import dev.canter.env.BackendTimings;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Takes all rows of an engine through the substeps of one step, and times a sample of those. */
final class Stepper {
    /** The stepping time between two timed steps; the clocks of one cost about a thousandth of it. */
    private static final long SAMPLE_NANOS = 250_000;

    // An engine writes its views as part of its physics, so the last of these stays 0.
    final BackendTimings timings = new BackendTimings("set_ctrl_ms", "physics_ms", "refresh_cache_ms");

    private final SimEngine engine;
    private final SimData data;
    private final Gate gate;
    private final ParallelFor.Task stepRow = this::stepRow;
    private @Nullable SubstepControl control;
    private double[] substepControls = SimData.UNUSED;
    private double[] substepWrenches = SimData.UNUSED;
    private int substepsAtOnce;
    private long stepsToSkip;
    private long controlNanos;
    private long physicsNanos;

    Stepper(SimEngine engine, SimData data, Gate gate) {
        this.engine = engine;
        this.data = data;
        this.gate = gate;
    }

    static void requireValid(SimBackend backend, double[] controls, int substeps) {
        Rows.require(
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
        stepsToSkip--;
        controlNanos = 0;
        physicsNanos = 0;
        gate.setStepping(true);
        try {
            if (control == null) {
                advance(controls, SimData.UNUSED, substeps, pool);
            } else {
                for (int substep = 0; substep < substeps; substep++) {
                    choose(control, controls, substep);
                    advance(substepControls, substepWrenches, 1, pool);
                }
            }
        } finally {
            gate.setStepping(false);
        }
        data.forces.clearStaged();
        gate.setFaulted(0, data.rows(), false);
        if (stepsToSkip >= 0) return;
        timings.set(0, controlNanos);
        timings.set(1, physicsNanos);
        stepsToSkip = SAMPLE_NANOS / (1 + controlNanos + physicsNanos);
    }

    private void choose(SubstepControl chooser, double[] controls, int substep) {
        long start = clock();
        int rows = data.rows();
        System.arraycopy(controls, 0, substepControls, 0, controls.length);
        Arrays.fill(substepWrenches, 0);
        chooser.control(substep, substepControls, substepWrenches);
        Rows.requireFinite("a substep's control", substepControls, rows, substepControls.length / rows);
        Rows.requireFinite("a substep's wrench", substepWrenches, rows, substepWrenches.length / rows);
        controlNanos += clock() - start;
    }

    private void advance(double[] controls, double[] wrenches, int substeps, RowPool pool) {
        long start = clock();
        gate.setFaulted(0, data.rows(), true);
        System.arraycopy(controls, 0, data.field(Field.CTRL), 0, controls.length);
        data.forces.add(wrenches);
        substepsAtOnce = substeps;
        long set = clock();
        pool.run(data.rows(), stepRow);
        controlNanos += set - start;
        physicsNanos += clock() - set;
    }

    private long clock() {
        return stepsToSkip < 0 ? System.nanoTime() : 0;
    }

    private void stepRow(int row, int worker) {
        if (data.divergence(row) == null) engine.step(row, substepsAtOnce, worker);
    }
}
