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

/** The state arrays that a {@link SimEngine} reads and writes, each [rows, width]. An unused array is empty. */
public final class SimData {
    static final double[] UNUSED = {};

    private final SimModel model;
    private final int rows;
    private final Map<Field, double[]> fields = new EnumMap<>(Field.class);
    private final Map<PhysicsParameter, double[]> parameters = new EnumMap<>(PhysicsParameter.class);
    private final List<TrackedBodies> tracked = new ArrayList<>();
    private final @Nullable String[] divergences;
    final AppliedForces forces;

    SimData(SimModel model, int rows) {
        this.model = model;
        this.rows = rows;
        divergences = new String[rows];
        forces = new AppliedForces(model, rows);
        Stream.of(Field.QPOS, Field.QVEL, Field.CTRL, Field.TIME, Field.MOCAP).forEach(this::use);
    }

    public int rows() {
        return rows;
    }

    /** QPOS, QVEL, CTRL, TIME and MOCAP always exist. Any other field is empty unless it is viewed. */
    public double[] field(Field field) {
        return fields.getOrDefault(field, UNUSED);
    }

    /** Empty until a reset first changes the parameter. Until then, all rows have the model's default. */
    public double[] parameter(PhysicsParameter parameter) {
        return parameters.getOrDefault(parameter, UNUSED);
    }

    /** The views of bodies that the engine must update. The list does not change once the engine has started. */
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

    /** Reports that a row's physics has diverged. The row is not stepped again until it is reset. */
    public void diverge(int row, String reason) {
        divergences[row] = reason;
    }

    @Nullable
    String divergence(int row) {
        return divergences[row];
    }

    void clearDivergence(int row) {
        divergences[row] = null;
    }

    boolean uses(Field field) {
        return fields.containsKey(field);
    }

    double[] use(Field field) {
        return fields.computeIfAbsent(field, key -> new double[Math.multiplyExact(rows, field.width(model))]);
    }

    /** Returns a parameter's array, which the first call allocates and fills with the defaults. */
    double[] use(PhysicsParameter parameter) {
        double[] values = parameter(parameter);
        if (parameters.containsKey(parameter)) return values;
        List<Double> defaults = defaults(parameter);
        values = new double[Math.multiplyExact(rows, defaults.size())];
        Arrays.setAll(values, i -> defaults.get(i % defaults.size()));
        parameters.put(parameter, values);
        return values;
    }

    /** Does not allocate the parameter's array, as an engine may compute differently once that exists. */
    double[] copyOf(PhysicsParameter parameter, int row) {
        int width = parameter.width(model);
        if (parameters.containsKey(parameter)) {
            return Arrays.copyOfRange(parameter(parameter), row * width, (row + 1) * width);
        }
        return defaults(parameter).stream().mapToDouble(value -> value).toArray();
    }

    void saveRow(int row, DataOutput out) throws IOException {
        for (double[] values : views()) RowArrays.write(values, rows, row, out);
        // A parameter is written, by name, only if this row differs from the default. Otherwise the bytes would depend
        // on whether other rows had changed it.
        for (PhysicsParameter parameter : parameters.keySet()) {
            if (RowArrays.equals(parameter(parameter), row, defaults(parameter))) continue;
            out.writeUTF(parameter.name());
            RowArrays.write(parameter(parameter), rows, row, out);
        }
        out.writeUTF("");
        forces.saveRow(row, out);
    }

    void loadRow(int row, DataInput in) throws IOException {
        for (double[] values : views()) RowArrays.read(values, rows, row, in);
        parameters.forEach((parameter, values) -> RowArrays.fill(values, row, defaults(parameter)));
        for (String name = in.readUTF(); !name.isEmpty(); name = in.readUTF()) {
            RowArrays.read(use(PhysicsParameter.valueOf(name)), rows, row, in);
        }
        forces.loadRow(row, in);
        clearDivergence(row);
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
