package dev.canter.env.sim;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;

/**
 * A copy of enough of all rows' states to draw them.
 *
 * @param values [rows, width], where a row is its time, positions, velocities and mocap poses
 */
@SuppressWarnings("ArrayRecordComponent") // never compared
public record Snapshot(Layout layout, float[] values) {
    static final List<Field> FIELDS = List.of(Field.TIME, Field.QPOS, Field.QVEL, Field.MOCAP);

    /** The sizes of a row's parts. */
    public record Layout(int nq, int nv, int mocapBodies) {
        public static Layout of(SimModel model) {
            return new Layout(model.nq(), model.nv(), model.mocapBodies().size());
        }

        public int width() {
            return 1 + nq + nv + 7 * mocapBodies;
        }
    }

    public Snapshot {
        if (values.length % layout.width() != 0) {
            throw new IllegalArgumentException("a snapshot's rows have " + layout.width() + " values each, which "
                    + values.length + " do not make");
        }
    }

    static Snapshot take(SimModel model, SimData data) {
        Layout layout = Layout.of(model);
        float[] values = new float[data.rows() * layout.width()];
        for (int row = 0, at = 0; row < data.rows(); row++) {
            for (Field field : FIELDS) {
                int width = field.width(model);
                for (int i = 0; i < width; i++) values[at++] = (float) data.field(field)[row * width + i];
            }
        }
        return new Snapshot(layout, values);
    }

    void copyTo(SimModel model, SimData data) {
        if (!layout.equals(Layout.of(model)) || rows() != data.rows()) {
            throw new IllegalArgumentException("the snapshot has " + rows() + " rows of " + layout + ", but "
                    + data.rows() + " of " + Layout.of(model) + " are needed");
        }
        double[] widened =
                IntStream.range(0, values.length).mapToDouble(i -> values[i]).toArray();
        RowArrays.requireFinite("the snapshot", widened, rows(), layout.width());
        for (int row = 0, at = 0; row < data.rows(); row++) {
            for (Field field : FIELDS) {
                int width = field.width(model);
                for (int i = 0; i < width; i++) data.field(field)[row * width + i] = values[at++];
            }
        }
    }

    public int rows() {
        return values.length / layout.width();
    }

    public float time(int row) {
        return part(row, 0, 1)[0];
    }

    public float[] qpos(int row) {
        return part(row, 1, layout.nq);
    }

    public float[] qvel(int row) {
        return part(row, 1 + layout.nq, layout.nv);
    }

    public float[] mocapPositions(int row) {
        return part(row, 1 + layout.nq + layout.nv, 3 * layout.mocapBodies);
    }

    public float[] mocapQuaternions(int row) {
        return part(row, layout.width() - 4 * layout.mocapBodies, 4 * layout.mocapBodies);
    }

    private float[] part(int row, int from, int count) {
        int start = Objects.checkIndex(row, rows()) * layout.width() + from;
        return Arrays.copyOfRange(values, start, start + count);
    }
}
