package dev.canter.env.sim;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/**
 * The external forces on all rows of an {@link EngineBackend}. A wrench is a force and a torque on a body; a persistent
 * one acts until it is replaced, and a staged one for the next step. The arrays stay empty until a force is first set.
 */
final class AppliedForces {
    private final int rows;
    private final int nv;
    private final int wrenchWidth;
    private double[] joints = SimData.UNUSED;
    private double[] persistent = SimData.UNUSED;
    private double[] staged = SimData.UNUSED;
    private double[] total = SimData.UNUSED;

    AppliedForces(SimModel model, int rows) {
        this.rows = rows;
        nv = model.nv();
        wrenchWidth = 6 * model.bodies().size();
    }

    double[] joints() {
        return joints;
    }

    double[] total() {
        return total;
    }

    void setJoints(double[] forces) {
        RowArrays.require("the joint forces", forces, rows, nv);
        allocate();
        System.arraycopy(forces, 0, joints, 0, forces.length);
    }

    void setWrenches(double[] wrenches) {
        RowArrays.require("the body wrenches", wrenches, rows, wrenchWidth);
        allocate();
        System.arraycopy(wrenches, 0, persistent, 0, wrenches.length);
    }

    void stage(int row, int body, double[] wrench) {
        Objects.checkIndex(row, rows);
        Objects.checkIndex(body, wrenchWidth / 6);
        RowArrays.require("the wrench", wrench, 1, 6);
        allocate();
        for (int i = 0; i < 6; i++) staged[row * wrenchWidth + 6 * body + i] += wrench[i];
    }

    void clearStaged() {
        Arrays.fill(staged, 0);
    }

    void clearStaged(int row) {
        RowArrays.clear(staged, rows, row);
    }

    /** Sets the total to the persistent and staged wrenches plus {@code extra}, which may be empty. */
    void updateTotal(double[] extra) {
        if (extra.length > 0) allocate();
        for (int i = 0; i < total.length; i++) total[i] = persistent[i] + staged[i];
        for (int i = 0; i < extra.length; i++) total[i] += extra[i];
    }

    void saveRow(int row, DataOutput out) throws IOException {
        List<double[]> parts = List.of(joints, persistent, staged);
        boolean any = !parts.stream().allMatch(part -> RowArrays.isZero(part, rows, row));
        out.writeBoolean(any);
        if (!any) return;
        for (double[] part : parts) RowArrays.write(part, rows, row, out);
    }

    void loadRow(int row, DataInput in) throws IOException {
        boolean any = in.readBoolean();
        if (any) allocate();
        for (double[] part : List.of(joints, persistent, staged)) {
            RowArrays.clear(part, rows, row);
            if (any) RowArrays.read(part, rows, row, in);
        }
    }

    private void allocate() {
        if (total.length > 0) return;
        joints = new double[rows * nv];
        persistent = new double[rows * wrenchWidth];
        staged = new double[persistent.length];
        total = new double[persistent.length];
    }
}
