package dev.canter.env.sim;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/** The persistent and staged forces of all rows. They take no memory or time until the first is set. */
final class Forces {
    private final int rows;
    private final int nv;
    private final int wrenchWidth;
    private double[] joints = SimData.UNUSED;
    private double[] persistent = SimData.UNUSED;
    private double[] staged = SimData.UNUSED;
    private double[] total = SimData.UNUSED;

    Forces(SimModel model, int rows) {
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
        Rows.require("the joint forces", forces, rows, nv);
        use();
        System.arraycopy(forces, 0, joints, 0, forces.length);
    }

    void setWrenches(double[] wrenches) {
        Rows.require("the body wrenches", wrenches, rows, wrenchWidth);
        use();
        System.arraycopy(wrenches, 0, persistent, 0, wrenches.length);
    }

    void stage(int row, int body, double[] wrench) {
        Objects.checkIndex(row, rows);
        Objects.checkIndex(body, wrenchWidth / 6);
        Rows.require("the wrench", wrench, 1, 6);
        use();
        for (int i = 0; i < 6; i++) staged[row * wrenchWidth + 6 * body + i] += wrench[i];
    }

    void clearStaged() {
        Arrays.fill(staged, 0);
    }

    void clearStaged(int row) {
        Rows.clear(staged, rows, row);
    }

    /** Makes the total of the persistent and staged wrenches and of {@code more}, which may be empty. */
    void add(double[] more) {
        if (more.length > 0) use();
        for (int i = 0; i < total.length; i++) total[i] = persistent[i] + staged[i];
        for (int i = 0; i < more.length; i++) total[i] += more[i];
    }

    void saveRow(int row, DataOutput out) throws IOException {
        List<double[]> parts = List.of(joints, persistent, staged);
        boolean any = !parts.stream().allMatch(part -> Rows.isZero(part, rows, row));
        out.writeBoolean(any);
        if (!any) return;
        for (double[] part : parts) Rows.write(part, rows, row, out);
    }

    void loadRow(int row, DataInput in) throws IOException {
        boolean any = in.readBoolean();
        if (any) use();
        for (double[] part : List.of(joints, persistent, staged)) {
            Rows.clear(part, rows, row);
            if (any) Rows.read(part, rows, row, in);
        }
    }

    private void use() {
        if (total.length > 0) return;
        joints = new double[rows * nv];
        persistent = new double[rows * wrenchWidth];
        staged = new double[persistent.length];
        total = new double[persistent.length];
    }
}
