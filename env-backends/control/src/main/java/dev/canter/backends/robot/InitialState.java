package dev.canter.backends.robot;

import dev.canter.env.robot.Mechanics;
import dev.canter.env.robot.RowArray;
import dev.canter.env.sim.PhysicsParameter;
import dev.canter.env.sim.ResetBatch;
import dev.canter.env.sim.SimBackend;
import dev.canter.env.sim.SimModel;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;

/**
 * The positions, velocities and physical parameters with which each row's episode begins. A reset fills them with the
 * defaults, events then change them, and {@link #copyTo} passes them to the backend.
 */
final class InitialState {
    private static final PhysicsParameter[] PARAMETERS = PhysicsParameter.values();

    final List<Double> defaultPositions;
    final RowArray positions;
    final RowArray velocities;
    private final Map<PhysicsParameter, RowArray> parameters = new EnumMap<>(PhysicsParameter.class);
    private final SimBackend backend;
    private final RowStore store;

    InitialState(SimBackend backend, Mechanics mechanics, RowStore store, String keyframe) {
        this.backend = backend;
        this.store = store;
        defaultPositions = pose(backend.model(), keyframe);
        positions = store.filled("start.positions", defaultPositions);
        velocities = store.filled("start.velocities", mechanics.defaultVelocities());
    }

    static List<Double> pose(SimModel model, String keyframe) {
        return keyframe.isEmpty() ? model.rest().qpos() : model.keyframe(keyframe);
    }

    /** The array of a parameter. Only parameters that a term has asked for are passed to the backend. */
    RowArray parameter(PhysicsParameter parameter) {
        List<Double> defaults = backend.model().defaults().get(parameter);
        if (defaults == null || !backend.capabilities().parameters().contains(parameter)) {
            throw RobotState.missing(backend, parameter);
        }
        List<Double> initial = parameter == PhysicsParameter.BODY_IPOS ? centersOfMass(defaults) : defaults;
        return parameters.computeIfAbsent(parameter, _ -> store.filled("start." + parameter, initial));
    }

    /**
     * Moves the centre of mass of each massless body to its origin. MuJoCo's compiler sets it to the body's offset from
     * its parent instead, so an added mass or a push would act at the wrong point.
     */
    private List<Double> centersOfMass(List<Double> centers) {
        List<Double> masses = Objects.requireNonNull(backend.model().defaults().get(PhysicsParameter.BODY_MASS));
        return IntStream.range(0, centers.size())
                .mapToObj(i -> masses.get(i / 3) > 0 ? centers.get(i) : 0.0)
                .toList();
    }

    void copyTo(int row, ResetBatch batch, int entry) {
        copy(positions, row, batch.qpos(), entry);
        copy(velocities, row, batch.qvel(), entry);
        for (PhysicsParameter parameter : PARAMETERS) {
            RowArray values = parameters.get(parameter);
            if (values != null) copy(values, row, batch.randomize(entry, parameter), entry);
        }
    }

    /**
     * Saves which parameters are in use. A resumed run keeps resetting them even if their event is now disabled, so
     * that they return to the model's values.
     */
    void save(DataOutput out) throws IOException {
        out.writeInt(parameters.size());
        for (PhysicsParameter parameter : parameters.keySet()) out.writeUTF(parameter.name());
    }

    void load(DataInput in) throws IOException {
        for (int left = in.readInt(); left > 0; left--) parameter(PhysicsParameter.valueOf(in.readUTF()));
    }

    private static void copy(RowArray from, int row, double[] to, int entry) {
        System.arraycopy(from.values(), from.at(row, 0), to, entry * from.width(), from.width());
    }
}
