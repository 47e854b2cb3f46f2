package dev.canter.backends.nav.floor;

import dev.canter.env.scene.Point;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;

/** A position on a floor, with the cell that it is in. It is mutable, so that steps allocate nothing. */
public final class FloorPoint {
    /** How far from an edge a position that was stopped by it lies, in metres. */
    static final double EDGE_INSET = 2e-4;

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

    public Point toPoint() {
        return new Point(x, y, z);
    }

    public void set(FloorPoint other) {
        x = other.x;
        y = other.y;
        z = other.z;
        cell = other.cell;
    }

    /** The straight-line distance. */
    public double distanceTo(FloorPoint other) {
        return distanceTo(other.x, other.y, other.z);
    }

    public double distanceTo(double otherX, double otherY, double otherZ) {
        return Math.sqrt((x - otherX) * (x - otherX) + (y - otherY) * (y - otherY) + (z - otherZ) * (z - otherZ));
    }

    /** Moves to the point of a cell that is nearest to the given x and z. */
    void moveInto(CellGrid grid, int into, double nearX, double nearZ) {
        GroundGrid ground = grid.ground();
        cell = into;
        x = clampToCell(nearX, ground.worldX(grid.x(into)), ground.cellSize());
        y = grid.height(into);
        z = clampToCell(nearZ, ground.worldZ(grid.z(into)), ground.cellSize());
    }

    /** Clamps one coordinate into a cell. A value from outside ends slightly inside the edge. */
    static double clampToCell(double value, double start, double size) {
        if (value < start) return start + EDGE_INSET;
        return value >= start + size ? start + size - EDGE_INSET : value;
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
