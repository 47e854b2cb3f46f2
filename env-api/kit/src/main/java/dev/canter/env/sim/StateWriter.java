package dev.canter.env.sim;

import dev.canter.common.ParallelFor;
import java.io.DataInput;
import java.io.IOException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Changes the rows of an {@link EngineBackend} between steps: resets, kicks, mocap poses, snapshots and loads.
 * Arguments are validated before any row changes, so a refused call changes nothing.
 */
final class StateWriter {
    private final SimEngine engine;
    private final SimModel model;
    private final SimData data;
    private final BackendStatus status;
    private final SimModel.@Nullable Joint root;
    private final int[] resetRows;
    private final boolean[] selected;
    private final double[] spin = new double[3];
    private final ParallelFor.Task resetEntry = this::resetEntry;

    StateWriter(SimEngine engine, SimModel model, SimData data, BackendStatus status) {
        this.engine = engine;
        this.model = model;
        this.data = data;
        this.status = status;
        root = model.freeRoot().orElse(null);
        resetRows = new int[data.rows()];
        selected = new boolean[data.rows()];
    }

    void reset(ResetBatch batch, RowPool pool) {
        for (int entry = 0; entry < batch.size(); entry++) {
            int row = batch.row(entry);
            resetRows[entry] = row;
            status.setFaulted(row, row + 1, true);
            batch.copyTo(data, entry);
            RowArrays.clear(data.field(Field.TIME), data.rows(), row);
            RowArrays.clear(data.field(Field.CTRL), data.rows(), row);
            RowArrays.fill(data.field(Field.MOCAP), row, model.rest().mocap());
            data.forces.clearStaged(row);
            data.clearDivergence(row);
        }
        pool.run(batch.size(), resetEntry);
        for (int entry = 0; entry < batch.size(); entry++) {
            status.setFaulted(resetRows[entry], resetRows[entry] + 1, false);
        }
    }

    private void resetEntry(int entry, int worker) {
        engine.reset(resetRows[entry], worker);
    }

    void kick(int row, double[] change) {
        Objects.checkIndex(row, data.rows());
        RowArrays.require("the kick", change, 1, 6);
        if (root == null) throw new IllegalArgumentException("the model has no free joint to kick");
        if (RowArrays.isZero(change, 1, 0)) return;
        // QVEL holds a free joint's angular velocity in its body's frame.
        Quaternions.rotateBack(data.field(Field.QPOS), row * model.nq() + root.qposIndex() + 3, change, 3, spin, 0);
        double[] qvel = data.field(Field.QVEL);
        int at = row * model.nv() + root.qvelIndex();
        for (int i = 0; i < 3; i++) {
            qvel[at + i] += change[i];
            qvel[at + 3 + i] += spin[i];
        }
        refresh(row);
    }

    void setMocap(int body, int[] rows, double[] poses) {
        int count = model.mocapBodies().size();
        int index = 0;
        while (index < count && model.mocapBodies().get(index) != body) index++;
        if (index == count) throw new IllegalArgumentException("body " + body + " is not a mocap body");
        RowArrays.require("the mocap poses", poses, rows.length, 7);
        for (int i = 0; i < rows.length; i++) RowArrays.requireUnitQuaternion("a mocap pose", poses, 7 * i + 3);
        requireDistinct(rows);
        double[] mocap = data.field(Field.MOCAP);
        for (int i = 0; i < rows.length; i++) {
            System.arraycopy(poses, 7 * i, mocap, 7 * count * rows[i] + 3 * index, 3);
            System.arraycopy(poses, 7 * i + 3, mocap, 7 * count * rows[i] + 3 * count + 4 * index, 4);
            refresh(rows[i]);
        }
    }

    private void requireDistinct(int[] rows) {
        for (int row : rows) selected[Objects.checkIndex(row, selected.length)] = false;
        for (int row : rows) {
            if (selected[row]) throw new IllegalArgumentException("row " + row + " is selected twice");
            selected[row] = true;
        }
    }

    private void refresh(int row) {
        status.setFaulted(row, row + 1, true);
        engine.refresh(row, 0);
        status.setFaulted(row, row + 1, false);
    }

    void restore(Snapshot snapshot, RowPool pool) {
        snapshot.copyTo(model, data);
        status.setFaulted(0, data.rows(), true);
        for (int row = 0; row < data.rows(); row++) data.clearDivergence(row);
        pool.run(data.rows(), engine::refresh);
        status.setFaulted(0, data.rows(), false);
    }

    void load(int row, DataInput in) throws IOException {
        status.setFaulted(Objects.checkIndex(row, data.rows()), row + 1, true);
        data.loadRow(row, in);
        engine.loadRow(row, in);
        status.setFaulted(row, row + 1, false);
    }
}
