package dev.canter.env.conformance;

import dev.canter.env.scene.Solid;
import dev.canter.env.sim.Capabilities;
import dev.canter.env.sim.Capability;
import dev.canter.env.sim.Field;
import dev.canter.env.sim.PhysicsParameter;
import dev.canter.env.sim.SimData;
import dev.canter.env.sim.SimEngine;
import dev.canter.env.sim.SimModel;
import dev.canter.env.sim.TrackedBodies;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A free body that slides along x, beside a mocap marker: an engine that declares all, with one mistake. */
final class FaultyEngine implements SimEngine {
    enum Mistake {
        NONE,
        NO_STEPPING,
        CLOCK_STANDS_STILL,
        WORKSPACE_LEAKS,
        SENSOR_STALE_AFTER_RESET,
        KEEPS_WARM_START,
        FORCE_ONCE_A_STEP,
        POSES_LAG,
        LONG_QUATERNION,
        IGNORES_MASS,
        MASS_SHARED,
        IGNORES_FORCES,
        KEEPS_LAST_FORCE,
        IGNORES_MOCAP,
        SOLIDS_MOVE_IT,
        SAVES_NO_WARM_START
    }

    private static final double DT = 0.01;
    private static final int SLED = 1;
    private static final int MARKER = 2;
    private static final List<Double> POSE = List.of(0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0);

    private final Mistake mistake;
    private final boolean bare;
    private @Nullable SimData started;
    private double[] warm = {};
    private double[] lastForce = {};
    private double[] workspace = {};
    private double sharedMass = 2;

    /** A {@code bare} engine declares only the capabilities that every task needs. */
    FaultyEngine(Mistake mistake, boolean bare) {
        this.mistake = mistake;
        this.bare = bare;
    }

    @Override
    public String type() {
        return "sled";
    }

    @Override
    public SimModel model() {
        double far = Double.POSITIVE_INFINITY;
        return new SimModel(
                DT,
                7,
                6,
                List.of("world", "sled", "marker"),
                List.of(new SimModel.Joint("root", SimModel.JointType.FREE, SLED, 0, 0, -far, far)),
                List.of(),
                List.of(),
                List.of(new SimModel.Actuator("push", 0, -1, 1, 0, 0)),
                List.of(new SimModel.Sensor("x", 0, 1)),
                List.of(MARKER),
                new SimModel.Rest(POSE, POSE, Map.of()),
                bare ? Map.of() : Map.of(PhysicsParameter.BODY_MASS, List.of(0.0, 2.0, 0.0)),
                Optional.empty());
    }

    @Override
    public Capabilities capabilities() {
        if (bare) {
            Set<Capability> features =
                    EnumSet.of(Capability.STEPPING, Capability.SELECTED_RESET, Capability.STATE_VIEWS);
            if (mistake == Mistake.NO_STEPPING) features.remove(Capability.STEPPING);
            return new Capabilities(features, Set.of(Field.QPOS, Field.QVEL), Set.of());
        }
        return new Capabilities(
                EnumSet.complementOf(EnumSet.of(Capability.COMPLETION_TOKENS)),
                EnumSet.complementOf(EnumSet.of(Field.CONTACT_FORCE, Field.ACTUATOR_FORCE)),
                Set.of(PhysicsParameter.BODY_MASS));
    }

    @Override
    public void start(SimData data, int workers) {
        started = data;
        warm = new double[data.rows()];
        lastForce = new double[data.rows()];
        workspace = new double[workers];
    }

    @Override
    public void reset(int row, int worker) {
        if (mistake != Mistake.KEEPS_WARM_START) warm[row] = 0;
        lastForce[row] = 0;
        if (row == 1) sharedMass = mass(row);
        writePoses(row);
        if (mistake != Mistake.SENSOR_STALE_AFTER_RESET) writeSensor(row);
    }

    @Override
    public void step(int row, int substeps, int worker) {
        double[] qpos = data().field(Field.QPOS);
        double[] qvel = data().field(Field.QVEL);
        double mass = switch (mistake) {
            case IGNORES_MASS -> 2;
            case MASS_SHARED -> sharedMass;
            default -> mass(row);
        };
        double spring = 0;
        for (int substep = 0; substep < substeps; substep++) {
            if (mistake == Mistake.POSES_LAG) writePoses(row);
            if (substep == 0 || mistake != Mistake.FORCE_ONCE_A_STEP) spring = -qpos[7 * row];
            double start = mistake == Mistake.WORKSPACE_LEAKS ? workspace[worker] : warm[row];
            warm[row] = (start + (data().field(Field.CTRL)[row] + spring + force(row)) / mass) / 2;
            workspace[worker] = warm[row];
            qvel[6 * row] += DT * warm[row];
            qpos[7 * row] += DT * qvel[6 * row];
            if (mistake != Mistake.CLOCK_STANDS_STILL) data().field(Field.TIME)[row] += DT;
        }
        if (mistake != Mistake.POSES_LAG) writePoses(row);
        writeSensor(row);
    }

    private double mass(int row) {
        double[] masses = data().parameter(PhysicsParameter.BODY_MASS);
        return masses.length == 0 ? 2 : masses[3 * row + SLED];
    }

    private double force(int row) {
        if (data().jointForces().length == 0 || mistake == Mistake.IGNORES_FORCES) return 0;
        double force = data().jointForces()[6 * row] + data().bodyWrenches()[6 * (3 * row + SLED)];
        if (force != 0 || mistake != Mistake.KEEPS_LAST_FORCE) lastForce[row] = force;
        return lastForce[row];
    }

    @Override
    public void refresh(int row, int worker) {
        writePoses(row);
        writeSensor(row);
    }

    private void writeSensor(int row) {
        double[] sensors = data().field(Field.SENSOR_DATA);
        if (sensors.length > 0) sensors[row] = data().field(Field.QPOS)[7 * row];
    }

    private void writePoses(int row) {
        for (TrackedBodies set : data().tracked()) {
            for (int i = 0; i < set.bodies().length; i++) {
                int at = row * set.bodies().length + i;
                int body = set.bodies()[i];
                set.quaternions()[4 * at] = mistake == Mistake.LONG_QUATERNION ? 1.001 : 1;
                if (body == 0 || (body == MARKER && mistake == Mistake.IGNORES_MOCAP)) continue;
                System.arraycopy(
                        data().field(body == SLED ? Field.QPOS : Field.MOCAP), 7 * row, set.positions(), 3 * at, 3);
                if (body == SLED) {
                    System.arraycopy(data().field(Field.QVEL), 6 * row, set.linearVelocities(), 3 * at, 3);
                }
            }
        }
    }

    @Override
    public List<Solid> solids(int row) {
        if (mistake == Mistake.SOLIDS_MOVE_IT) warm[row] = 0;
        return List.of();
    }

    @Override
    public void saveRow(int row, DataOutput out) throws IOException {
        if (mistake != Mistake.SAVES_NO_WARM_START) out.writeDouble(warm[row]);
    }

    @Override
    public void loadRow(int row, DataInput in) throws IOException {
        if (mistake != Mistake.SAVES_NO_WARM_START) warm[row] = in.readDouble();
    }

    private SimData data() {
        return Objects.requireNonNull(started);
    }
}
