package dev.canter.backends.mujoco;

import dev.canter.backends.mujoco.binding.DataArray;
import dev.canter.backends.mujoco.binding.MjData;
import dev.canter.backends.mujoco.binding.MjFunction;
import dev.canter.backends.mujoco.binding.MjModel;
import dev.canter.backends.mujoco.binding.ModelArray;
import dev.canter.backends.mujoco.internal.Measurement;
import dev.canter.env.sim.Field;
import dev.canter.env.sim.SimData;
import dev.canter.env.sim.TrackedBodies;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The {@code mjData} with which one thread of a {@link MujocoEngine} simulates any row. {@link #load} copies in a row's
 * whole state before each use, so the result does not depend on which row the thread simulated before. An array of
 * {@link SimData} or of a measurement is empty if no task reads it, and is then skipped.
 */
final class MujocoWorker implements AutoCloseable {
    private static final Quantity[] QUANTITIES = Quantity.values();
    private static final double[] UNUSED = {};

    final MjData data;
    private final MjModel original;
    private final SimData rows;
    private final Map<Quantity, double[]> quantities;
    private final double[] actuatorLengths;
    private final double[] actuatorVelocities;
    private final double[] contactLoads;
    private final double[] peakContactLoads;
    private final boolean needsDynamics;
    private @Nullable RandomizedModel randomized;
    private MjModel model;

    MujocoWorker(
            MjModel original,
            SimData rows,
            Map<Quantity, double[]> quantities,
            Map<Measurement, double[]> measurements) {
        this.original = original;
        this.rows = rows;
        this.quantities = quantities;
        actuatorLengths = measurements.getOrDefault(Measurement.ACTUATOR_LENGTH, UNUSED);
        actuatorVelocities = measurements.getOrDefault(Measurement.ACTUATOR_VELOCITY, UNUSED);
        contactLoads = measurements.getOrDefault(Measurement.CONTACT_LOAD, UNUSED);
        peakContactLoads = measurements.getOrDefault(Measurement.PEAK_CONTACT_LOAD, UNUSED);
        model = original;
        data = new MjData(original);
        needsDynamics = !quantities.isEmpty()
                || contactLoads.length > 0
                || Stream.of(Field.SENSOR_DATA, Field.ACTUATOR_FORCE, Field.CONTACT_FORCE)
                        .anyMatch(field -> rows.field(field).length > 0);
    }

    RandomizedModel randomizedModel() {
        if (randomized == null) randomized = new RandomizedModel(original);
        return randomized;
    }

    /** The model of the row that is loaded. */
    MjModel model() {
        return model;
    }

    /** Loads a row. {@code constants} is its block of a {@link RandomizedModel}, or null to use the shared model. */
    void load(int row, byte @Nullable [] constants, MemorySegment hiddenState) {
        model = constants == null ? original : randomizedModel().load(constants);
        data.setTime(rows.field(Field.TIME)[row]);
        write(DataArray.QPOS, rows.field(Field.QPOS), row);
        write(DataArray.QVEL, rows.field(Field.QVEL), row);
        write(DataArray.CTRL, rows.field(Field.CTRL), row);
        double[] mocap = rows.field(Field.MOCAP);
        if (mocap.length > 0) {
            data.write(DataArray.MOCAP_QUAT, mocap, data.write(DataArray.MOCAP_POS, mocap, rowStart(mocap, row)));
        }
        data.writeHidden(model, hiddenState);
    }

    /**
     * Steps the loaded row. If MuJoCo fails or warns, this throws, and the row keeps its state from before the step.
     */
    void step(int row, int substeps, MemorySegment hiddenState) {
        write(DataArray.QFRC_APPLIED, rows.jointForces(), row);
        write(DataArray.XFRC_APPLIED, rows.bodyWrenches(), row);
        for (int i = 0; i < substeps; i++) {
            data.run(MjFunction.STEP, model);
            if (peakContactLoads.length > 0) updatePeakLoads(row);
        }
        // mj_step checks only the state that it starts from, so the final state needs a check of its own.
        data.run(MjFunction.CHECK_POSITIONS, model);
        data.run(MjFunction.CHECK_VELOCITIES, model);
        data.throwIfWarned();

        rows.field(Field.TIME)[row] = data.time();
        read(DataArray.QPOS, rows.field(Field.QPOS), row);
        read(DataArray.QVEL, rows.field(Field.QVEL), row);
        data.readHidden(model, hiddenState);
        if (quantities.containsKey(Quantity.EXTERNAL_FORCE)) data.run(MjFunction.BODY_FORCES, model);
        copyDynamics(row);
        updateTracked(row);
        measureActuators(row);
    }

    /** Updates the views of the loaded row without advancing it. This throws if MuJoCo fails or warns. */
    void refresh(int row) {
        if (needsDynamics) {
            data.clear(DataArray.QFRC_APPLIED);
            data.clear(DataArray.XFRC_APPLIED);
            data.run(MjFunction.FORWARD, model);
            data.clear(DataArray.CFRC_EXT);
            copyDynamics(row);
        }
        updateTracked(row);
        measureActuators(row);
        data.throwIfWarned();
    }

    /** Recomputes the actuators' lengths and velocities, since a step leaves them one substep behind. */
    void measureActuators(int row) {
        if (actuatorLengths.length == 0 && actuatorVelocities.length == 0) return;
        data.computeActuatorLengths(model);
        data.run(MjFunction.VELOCITIES, model);
        read(DataArray.ACTUATOR_LENGTH, actuatorLengths, row);
        read(DataArray.ACTUATOR_VELOCITY, actuatorVelocities, row);
    }

    /** Makes the data usable after a failure, by clearing MuJoCo's warning counts and its stack. */
    void recover() {
        data.run(MjFunction.RESET_DATA, original);
    }

    private void copyDynamics(int row) {
        read(DataArray.SENSORDATA, rows.field(Field.SENSOR_DATA), row);
        read(DataArray.ACTUATOR_FORCE, rows.field(Field.ACTUATOR_FORCE), row);
        for (Quantity quantity : QUANTITIES) {
            double[] values = quantities.get(quantity);
            if (values != null) read(quantity.array, values, row);
        }
        readContacts(row, rows.field(Field.CONTACT_FORCE));
    }

    private void readContacts(int row, double[] forces) {
        if (forces.length == 0 && contactLoads.length == 0) return;
        Arrays.fill(forces, rowStart(forces, row), rowStart(forces, row + 1), 0);
        Arrays.fill(contactLoads, rowStart(contactLoads, row), rowStart(contactLoads, row + 1), 0);
        data.addContacts(model, forces, contactLoads, row);
    }

    private void updatePeakLoads(int row) {
        readContacts(row, UNUSED);
        for (int i = rowStart(contactLoads, row), end = rowStart(contactLoads, row + 1); i < end; i++) {
            peakContactLoads[i] = Math.max(peakContactLoads[i], contactLoads[i]);
        }
    }

    private void updateTracked(int row) {
        List<TrackedBodies> tracked = rows.tracked();
        if (tracked.isEmpty()) return;
        data.run(MjFunction.KINEMATICS, model);
        data.run(MjFunction.CENTERS_OF_MASS, model);
        data.run(MjFunction.BODY_VELOCITIES, model);
        for (int set = 0; set < tracked.size(); set++) {
            int[] bodies = tracked.get(set).bodies();
            for (int i = 0; i < bodies.length; i++) updateTracked(bodies[i], tracked.get(set), row * bodies.length + i);
        }
    }

    /**
     * {@code cvel} holds a body's angular velocity, and then its linear velocity at the centre of mass of its whole
     * tree. The velocity at the body's origin adds the cross product of the former and the origin's offset.
     */
    private void updateTracked(int body, TrackedBodies out, int slot) {
        int root = model.integer(ModelArray.BODY_ROOTID, body);
        for (int i = 0; i < 4; i++) out.quaternions()[4 * slot + i] = data.get(DataArray.XQUAT, 4 * body + i);
        for (int i = 0; i < 3; i++) {
            int next = (i + 1) % 3;
            int last = (i + 2) % 3;
            out.positions()[3 * slot + i] = data.get(DataArray.XPOS, 3 * body + i);
            out.angularVelocities()[3 * slot + i] = data.get(DataArray.CVEL, 6 * body + i);
            out.linearVelocities()[3 * slot + i] = data.get(DataArray.CVEL, 6 * body + 3 + i)
                    + data.get(DataArray.CVEL, 6 * body + next) * offsetFromCenter(body, root, last)
                    - data.get(DataArray.CVEL, 6 * body + last) * offsetFromCenter(body, root, next);
        }
    }

    private double offsetFromCenter(int body, int root, int axis) {
        return data.get(DataArray.XPOS, 3 * body + axis) - data.get(DataArray.SUBTREE_COM, 3 * root + axis);
    }

    private void write(DataArray array, double[] values, int row) {
        if (values.length > 0) data.write(array, values, row * data.length(array));
    }

    private void read(DataArray array, double[] values, int row) {
        if (values.length > 0) data.read(array, values, row * data.length(array));
    }

    private int rowStart(double[] values, int row) {
        return values.length / rows.rows() * row;
    }

    @Override
    public void close() {
        try (data) {
            if (randomized != null) randomized.close();
        }
    }
}
