package dev.canter.env.sim;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The arrays that an engine and its backend share, each of [rows, width]. An array that is not in use is empty. */
public final class SimData {
    static final double[] UNUSED = {};

    private final SimModel model;
    private final int rows;
    private final Map<Field, double[]> fields = new EnumMap<>(Field.class);
    private final Map<PhysicsParameter, double[]> parameters = new EnumMap<>(PhysicsParameter.class);
    private final List<TrackedBodies> tracked = new ArrayList<>();
    private final @Nullable String[] divergences;
    final Forces forces;

    SimData(SimModel model, int rows) {
        this.model = model;
        this.rows = rows;
        divergences = new String[rows];
        forces = new Forces(model, rows);
        Stream.of(Field.QPOS, Field.QVEL, Field.CTRL, Field.TIME, Field.MOCAP).forEach(this::use);
    }

    public int rows() {
        return rows;
    }

    /** Positions, velocities, controls, time and mocap poses are always there; the others only if they are viewed. */
    public double[] field(Field field) {
        return fields.getOrDefault(field, UNUSED);
    }

    /** It comes into use with the first reset that changes it; until then all rows have the model's default. */
    public double[] parameter(PhysicsParameter parameter) {
        return parameters.getOrDefault(parameter, UNUSED);
    }

    /** The views to keep up. The list does not change once the engine has started. */
    public List<TrackedBodies> tracked() {
        return tracked;
    }

    /** The forces on the joints in this step, of [rows, nv]. */
    public double[] jointForces() {
        return forces.joints();
    }

    /** The force and torque on each body in this step, of [rows, bodies, 6]. */
    public double[] bodyWrenches() {
        return forces.total();
    }

    /** Says that a row's step cannot be trusted. */
    public void diverge(int row, String reason) {
        divergences[row] = reason;
    }

    @Nullable
    String divergence(int row) {
        return divergences[row];
    }

    void trust(int row) {
        divergences[row] = null;
    }

    boolean uses(Field field) {
        return fields.containsKey(field);
    }

    double[] use(Field field) {
        return fields.computeIfAbsent(field, _ -> new double[Math.multiplyExact(rows, field.width(model))]);
    }

    double[] use(PhysicsParameter parameter) {
        double[] values = parameter(parameter);
        if (parameters.containsKey(parameter)) return values;
        List<Double> defaults = defaults(parameter);
        values = new double[Math.multiplyExact(rows, defaults.size())];
        Arrays.setAll(values, i -> defaults.get(i % defaults.size()));
        parameters.put(parameter, values);
        return values;
    }

    /** Without bringing the parameter into use, which would change what an engine does. */
    double[] copyOf(PhysicsParameter parameter, int row) {
        int width = parameter.width(model);
        if (parameters.containsKey(parameter)) {
            return Arrays.copyOfRange(parameter(parameter), row * width, (row + 1) * width);
        }
        return defaults(parameter).stream().mapToDouble(value -> value).toArray();
    }

    void saveRow(int row, DataOutput out) throws IOException {
        for (double[] values : views()) Rows.write(values, rows, row, out);
        // By name and only where it differs, so that a row's bytes do not depend on the other rows of its backend.
        for (PhysicsParameter parameter : parameters.keySet()) {
            if (Rows.equals(parameter(parameter), row, defaults(parameter))) continue;
            out.writeUTF(parameter.name());
            Rows.write(parameter(parameter), rows, row, out);
        }
        out.writeUTF("");
        forces.saveRow(row, out);
    }

    void loadRow(int row, DataInput in) throws IOException {
        for (double[] values : views()) Rows.read(values, rows, row, in);
        parameters.forEach((parameter, values) -> Rows.fill(values, row, defaults(parameter)));
        for (String name = in.readUTF(); !name.isEmpty(); name = in.readUTF()) {
            Rows.read(use(PhysicsParameter.valueOf(name)), rows, row, in);
        }
        forces.loadRow(row, in);
        trust(row);
    }

    private List<Double> defaults(PhysicsParameter parameter) {
        return Objects.requireNonNull(model.defaults().get(parameter));
    }

    private List<double[]> views() {
        List<double[]> views = new ArrayList<>(fields.values());
        for (TrackedBodies set : tracked) {
            views.addAll(List.of(set.positions(), set.quaternions(), set.linearVelocities(), set.angularVelocities()));
        }
        return views;
    }
}
