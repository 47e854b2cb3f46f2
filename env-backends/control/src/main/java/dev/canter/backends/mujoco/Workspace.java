package dev.canter.backends.mujoco;

import dev.canter.backends.mujoco.binding.Call;
import dev.canter.backends.mujoco.binding.Data;
import dev.canter.backends.mujoco.binding.DataArray;
import dev.canter.backends.mujoco.binding.Model;
import dev.canter.backends.mujoco.binding.ModelArray;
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
 * What one worker simulates in. A row's whole state is loaded before each piece of work, so nothing is left of the row
 * before.
 */
final class Workspace implements AutoCloseable {
    private static final Quantity[] QUANTITIES = Quantity.values();
    private static final double[] UNUSED = {};

    final Data data;
    private final Model original;
    private final SimData rows;
    private final Map<Quantity, double[]> quantities;
    private final double[] actuatorLengths;
    private final double[] actuatorVelocities;
    private final double[] contactLoads;
    private final double[] peakContactLoads;
    private final boolean needsDynamics;
    private @Nullable Variant variant;
    private Model model;

    Workspace(
            Model original, SimData rows, Map<Quantity, double[]> quantities, Map<Measurement, double[]> measurements) {
        this.original = original;
        this.rows = rows;
        this.quantities = quantities;
        actuatorLengths = measurements.getOrDefault(Measurement.ACTUATOR_LENGTH, UNUSED);
        actuatorVelocities = measurements.getOrDefault(Measurement.ACTUATOR_VELOCITY, UNUSED);
        contactLoads = measurements.getOrDefault(Measurement.CONTACT_LOAD, UNUSED);
        peakContactLoads = measurements.getOrDefault(Measurement.PEAK_CONTACT_LOAD, UNUSED);
        model = original;
        data = new Data(original);
        needsDynamics = !quantities.isEmpty()
                || contactLoads.length > 0
                || Stream.of(Field.SENSOR_DATA, Field.ACTUATOR_FORCE, Field.CONTACT_FORCE)
                        .anyMatch(field -> rows.field(field).length > 0);
    }

    Variant variant() {
        if (variant == null) variant = new Variant(original);
        return variant;
    }

    /** The model of the row that is loaded. */
    Model model() {
        return model;
    }

    /** @param constants the row's block of a {@link Variant}, or null if it has the model's own parameters */
    void load(int row, byte @Nullable [] constants, MemorySegment hidden) {
        model = constants == null ? original : variant().select(constants);
        data.setTime(rows.field(Field.TIME)[row]);
        write(DataArray.QPOS, rows.field(Field.QPOS), row);
        write(DataArray.QVEL, rows.field(Field.QVEL), row);
        write(DataArray.CTRL, rows.field(Field.CTRL), row);
        double[] mocap = rows.field(Field.MOCAP);
        if (mocap.length > 0) {
            data.write(DataArray.MOCAP_QUAT, mocap, data.write(DataArray.MOCAP_POS, mocap, start(mocap, row)));
        }
        data.writeHidden(model, hidden);
    }

    /** Returns MuJoCo's warning, with the row left as it was before the step, or else null. */
    @Nullable
    String step(int row, int substeps, MemorySegment hidden) {
        write(DataArray.QFRC_APPLIED, rows.jointForces(), row);
        write(DataArray.XFRC_APPLIED, rows.bodyWrenches(), row);
        for (int i = 0; i < substeps; i++) {
            data.run(Call.STEP, model);
            if (peakContactLoads.length > 0) raisePeakLoads(row);
        }
        // A step checks the state that it starts from, and not the one that it ends in.
        data.run(Call.CHECK_POSITIONS, model);
        data.run(Call.CHECK_VELOCITIES, model);
        String warning = data.warning();
        if (warning != null) return warning;

        rows.field(Field.TIME)[row] = data.time();
        read(DataArray.QPOS, rows.field(Field.QPOS), row);
        read(DataArray.QVEL, rows.field(Field.QVEL), row);
        data.readHidden(model, hidden);
        if (quantities.containsKey(Quantity.EXTERNAL_FORCE)) data.run(Call.BODY_FORCES, model);
        publishDynamics(row);
        track(row);
        measureActuators(row);
        return null;
    }

    /** Writes the views of a row without moving it. Returns MuJoCo's warning, or null. */
    @Nullable
    String refresh(int row) {
        if (needsDynamics) {
            data.clear(DataArray.QFRC_APPLIED);
            data.clear(DataArray.XFRC_APPLIED);
            data.run(Call.FORWARD, model);
            data.clear(DataArray.CFRC_EXT);
            publishDynamics(row);
        }
        track(row);
        measureActuators(row);
        return data.warning();
    }

    /** Computes the actuators' lengths and velocities anew, since a step leaves them one substep behind. */
    void measureActuators(int row) {
        if (actuatorLengths.length == 0 && actuatorVelocities.length == 0) return;
        data.run(Call.KINEMATICS, model);
        data.run(Call.CENTERS_OF_MASS, model);
        data.run(Call.TENDONS, model);
        data.run(Call.TRANSMISSIONS, model);
        data.run(Call.VELOCITIES, model);
        read(DataArray.ACTUATOR_LENGTH, actuatorLengths, row);
        read(DataArray.ACTUATOR_VELOCITY, actuatorVelocities, row);
    }

    /** Clears the warnings, and the stack that a failed call left. */
    void recover() {
        data.run(Call.RESET_DATA, original);
    }

    private void publishDynamics(int row) {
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
        Arrays.fill(forces, start(forces, row), start(forces, row + 1), 0);
        Arrays.fill(contactLoads, start(contactLoads, row), start(contactLoads, row + 1), 0);
        data.addContacts(model, forces, contactLoads, row);
    }

    private void raisePeakLoads(int row) {
        readContacts(row, UNUSED);
        for (int i = start(contactLoads, row), end = start(contactLoads, row + 1); i < end; i++) {
            peakContactLoads[i] = Math.max(peakContactLoads[i], contactLoads[i]);
        }
    }

    private void track(int row) {
        List<TrackedBodies> tracked = rows.tracked();
        if (tracked.isEmpty()) return;
        data.run(Call.KINEMATICS, model);
        data.run(Call.CENTERS_OF_MASS, model);
        data.run(Call.BODY_VELOCITIES, model);
        for (int set = 0; set < tracked.size(); set++) {
            int[] bodies = tracked.get(set).bodies();
            for (int i = 0; i < bodies.length; i++) track(bodies[i], tracked.get(set), row * bodies.length + i);
        }
    }

    /** MuJoCo keeps a body's spin, and then the velocity that it has at the centre of mass of its whole tree. */
    private void track(int body, TrackedBodies out, int slot) {
        int root = model.integer(ModelArray.BODY_ROOTID, body);
        for (int i = 0; i < 4; i++) out.quaternions()[4 * slot + i] = data.get(DataArray.XQUAT, 4 * body + i);
        for (int i = 0; i < 3; i++) {
            int next = (i + 1) % 3;
            int last = (i + 2) % 3;
            out.positions()[3 * slot + i] = data.get(DataArray.XPOS, 3 * body + i);
            out.angularVelocities()[3 * slot + i] = data.get(DataArray.CVEL, 6 * body + i);
            out.linearVelocities()[3 * slot + i] = data.get(DataArray.CVEL, 6 * body + 3 + i)
                    + data.get(DataArray.CVEL, 6 * body + next) * arm(body, root, last)
                    - data.get(DataArray.CVEL, 6 * body + last) * arm(body, root, next);
        }
    }

    private double arm(int body, int root, int axis) {
        return data.get(DataArray.XPOS, 3 * body + axis) - data.get(DataArray.SUBTREE_COM, 3 * root + axis);
    }

    private void write(DataArray array, double[] values, int row) {
        if (values.length > 0) data.write(array, values, row * data.length(array));
    }

    private void read(DataArray array, double[] values, int row) {
        if (values.length > 0) data.read(array, values, row * data.length(array));
    }

    private int start(double[] values, int row) {
        return values.length / rows.rows() * row;
    }

    @Override
    public void close() {
        try (data) {
            if (variant != null) variant.close();
        }
    }
}
