package dev.canter.env.sim;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Collects the new states of some rows for one {@link SimBackend#setState}. Each row that is added gets the next
 * <i>entry</i>, which indexes the arrays. A batch that is cleared and reused allocates nothing.
 */
public final class ResetBatch {
    private static final PhysicsParameter[] PARAMETERS = PhysicsParameter.values();

    private final SimModel model;
    private final int base;
    private final int[] rows;
    private final boolean[] added;
    private final double[] qpos;
    private final double[] qvel;
    private final Map<PhysicsParameter, ParameterTable> tables = new EnumMap<>(PhysicsParameter.class);
    private int size;

    /** One parameter's values as [entries, width], and which entries set it. */
    @SuppressWarnings("ArrayRecordComponent") // never compared
    private record ParameterTable(double[] values, boolean[] set, List<Double> defaults) {}

    /** Creates an empty batch for a backend with this model and number of rows. */
    public ResetBatch(SimModel model, int backendRows) {
        this.model = model;
        base = model.base();
        rows = new int[backendRows];
        added = new boolean[backendRows];
        qpos = new double[backendRows * model.nq()];
        qvel = new double[backendRows * model.nv()];
    }

    static ResetBatch of(SimModel model, int backendRows, int[] rows, double[] qpos, double[] qvel) {
        RowArrays.requireShape("qpos", qpos, rows.length, model.nq());
        RowArrays.requireShape("qvel", qvel, rows.length, model.nv());
        var batch = new ResetBatch(model, backendRows);
        for (int i = 0; i < rows.length; i++) batch.add(rows[i], qpos, qvel, i);
        return batch;
    }

    static ResetBatch of(SimModel model, int backendRows, boolean[] mask, double[] qpos, double[] qvel) {
        if (mask.length != backendRows) {
            throw new IllegalArgumentException("the mask must have " + backendRows + " values, but has " + mask.length);
        }
        RowArrays.requireShape("qpos", qpos, backendRows, model.nq());
        RowArrays.requireShape("qvel", qvel, backendRows, model.nv());
        var batch = new ResetBatch(model, backendRows);
        for (int row = 0; row < backendRows; row++) {
            if (mask[row]) batch.add(row, qpos, qvel, row);
        }
        return batch;
    }

    private void add(int row, double[] positions, double[] velocities, int from) {
        int entry = add(row);
        System.arraycopy(positions, from * model.nq(), qpos, entry * model.nq(), model.nq());
        System.arraycopy(velocities, from * model.nv(), qvel, entry * model.nv(), model.nv());
    }

    public void clear() {
        for (int entry = 0; entry < size; entry++) added[rows[entry]] = false;
        size = 0;
    }

    /** Adds a row in the model's rest state, with its parameters unchanged, and returns its entry. */
    public int add(int row) {
        if (added[Objects.checkIndex(row, added.length)]) {
            throw new IllegalArgumentException("row " + row + " is selected twice");
        }
        added[row] = true;
        rows[size] = row;
        RowArrays.fill(qpos, size, model.rest().qpos());
        RowArrays.clear(qvel, rows.length, size);
        for (PhysicsParameter parameter : PARAMETERS) {
            ParameterTable table = tables.get(parameter);
            if (table != null) table.set[size] = false;
        }
        return size++;
    }

    public int size() {
        return size;
    }

    public int row(int entry) {
        return rows[Objects.checkIndex(entry, size)];
    }

    /** The positions, as [entries, nq], for the caller to fill. */
    public double[] qpos() {
        return qpos;
    }

    /** The velocities, as [entries, nv], for the caller to fill. */
    public double[] qvel() {
        return qvel;
    }

    /**
     * Marks a parameter as set by an entry, and returns the array to fill, as [entries, width]. The first call for an
     * entry writes the model's defaults there, so added offsets do not accumulate over resets.
     *
     * @throws UnsupportedOperationException if the model has no such parameter to change
     */
    public double[] randomize(int entry, PhysicsParameter parameter) {
        Objects.checkIndex(entry, size);
        ParameterTable table = tables.get(parameter);
        if (table == null) {
            List<Double> defaults = model.defaults().get(parameter);
            if (defaults == null) throw new UnsupportedOperationException("this backend cannot randomise " + parameter);
            table = new ParameterTable(new double[rows.length * defaults.size()], new boolean[rows.length], defaults);
            tables.put(parameter, table);
        }
        if (!table.set[entry]) RowArrays.fill(table.values, entry, table.defaults);
        table.set[entry] = true;
        return table.values;
    }

    /** Adds to the mass of the {@linkplain SimModel#base base}. */
    public void addBaseMass(int entry, double mass) {
        randomize(entry, PhysicsParameter.BODY_MASS)[entry * model.bodies().size() + base] += mass;
    }

    /** Moves the base's centre of mass, in its own frame. */
    public void shiftBaseCenter(int entry, double x, double y, double z) {
        double[] centers = randomize(entry, PhysicsParameter.BODY_IPOS);
        int at = 3 * (entry * model.bodies().size() + base);
        centers[at] += x;
        centers[at + 1] += y;
        centers[at + 2] += z;
    }

    void check(String backend, SimModel expected, int backendRows, Capabilities capabilities) {
        if (backendRows != rows.length || !expected.equals(model)) {
            throw new IllegalArgumentException("the batch was made for another backend than this " + backend);
        }
        RowArrays.requireFinite("qpos", qpos, size, model.nq());
        RowArrays.requireFinite("qvel", qvel, size, model.nv());
        for (PhysicsParameter parameter : PARAMETERS) {
            ParameterTable table = tables.get(parameter);
            for (int entry = 0; table != null && entry < size; entry++) {
                if (!table.set[entry]) continue;
                if (!capabilities.parameters().contains(parameter)) {
                    throw new UnsupportedOperationException(
                            "the " + backend + " backend cannot randomise " + parameter);
                }
                check(parameter, table, entry);
            }
        }
    }

    private void check(PhysicsParameter parameter, ParameterTable table, int entry) {
        int width = table.defaults.size();
        for (int i = 0; i < width; i++) {
            double value = table.values[entry * width + i];
            if (!Double.isFinite(value) || (parameter.neverNegative && value < 0)) {
                throw new IllegalArgumentException(parameter + " is " + value + " in row " + rows[entry] + ", column "
                        + i + ", but it must be finite" + (parameter.neverNegative ? " and not negative" : ""));
            }
            if (parameter == PhysicsParameter.BODY_IQUAT && i % 4 == 3) {
                RowArrays.requireUnitQuaternion(parameter.name(), table.values, entry * width + i - 3);
            }
        }
    }

    void copyTo(SimData data, int entry) {
        int row = rows[entry];
        System.arraycopy(qpos, entry * model.nq(), data.field(Field.QPOS), row * model.nq(), model.nq());
        System.arraycopy(qvel, entry * model.nv(), data.field(Field.QVEL), row * model.nv(), model.nv());
        for (PhysicsParameter parameter : PARAMETERS) {
            ParameterTable table = tables.get(parameter);
            if (table == null || !table.set[entry]) continue;
            int width = table.defaults.size();
            System.arraycopy(table.values, entry * width, data.use(parameter), row * width, width);
        }
    }
}
