package dev.canter.backends.nav.floor;

import dev.canter.env.scene.Point;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;

/** A place on a floor. It changes in place, so that steps allocate nothing. */
public final class Spot {
    double x;
    double y;
    double z;
    int cell;

    public double x() {
        return x;
    }

    public double y() {
        return y;
    }

    public double z() {
        return z;
    }

    public Point point() {
        return new Point(x, y, z);
    }

    public void set(Spot other) {
        x = other.x;
        y = other.y;
        z = other.z;
        cell = other.cell;
    }

    public Spot copy() {
        var copy = new Spot();
        copy.set(this);
        return copy;
    }

    /** In a straight line. */
    public double distanceTo(Spot other) {
        return distanceTo(other.x, other.y, other.z);
    }

    double distanceTo(double otherX, double otherY, double otherZ) {
        return Math.sqrt((x - otherX) * (x - otherX) + (y - otherY) * (y - otherY) + (z - otherZ) * (z - otherZ));
    }

    /** Moves to the point of a cell that is nearest to the one given. */
    void settle(Grid grid, int into, double nearX, double nearZ) {
        Plan plan = grid.plan();
        cell = into;
        x = within(nearX, plan.worldX(grid.x(into)), plan.cellSize());
        y = grid.height(into);
        z = within(nearZ, plan.worldZ(grid.z(into)), plan.cellSize());
    }

    /** A point that is already in the cell stays; one from outside keeps clear of the edge. */
    static double within(double value, double start, double size) {
        if (value < start) return start + Floor.INSET;
        return value >= start + size ? start + size - Floor.INSET : value;
    }

    public void save(DataOutput out) throws IOException {
        out.writeDouble(x);
        out.writeDouble(y);
        out.writeDouble(z);
        out.writeInt(cell);
    }

    public void load(DataInput in) throws IOException {
        x = in.readDouble();
        y = in.readDouble();
        z = in.readDouble();
        cell = in.readInt();
    }
}
