package dev.canter.env.robot;

/** A flat array of [rows, width], read and written by row and column. */
@SuppressWarnings("ArrayRecordComponent") // a view, never compared
public record RowArray(double[] values, int width) {
    /** Where a value lies in {@link #values}. */
    public int at(int row, int column) {
        return row * width + column;
    }

    public double get(int row, int column) {
        return values[at(row, column)];
    }

    public void set(int row, int column, double value) {
        values[at(row, column)] = value;
    }

    public void add(int row, int column, double value) {
        values[at(row, column)] += value;
    }

    public void multiply(int row, int column, double factor) {
        values[at(row, column)] *= factor;
    }
}
