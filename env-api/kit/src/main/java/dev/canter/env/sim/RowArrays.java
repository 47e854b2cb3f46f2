package dev.canter.env.sim;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Validates, fills, writes and reads the rows of flat [rows, width] arrays. */
final class RowArrays {
    private static final double UNIT_TOLERANCE = 1e-3;

    private RowArrays() {}

    static void requireShape(String name, double[] values, int rows, int width) {
        if (values.length == (long) rows * width) return;
        throw new IllegalArgumentException(
                name + " must have " + rows + " x " + width + " values, but has " + values.length);
    }

    static void requireFinite(String name, double[] values, int rows, int width) {
        for (int i = 0; i < rows * width; i++) {
            if (Double.isFinite(values[i])) continue;
            throw new IllegalArgumentException(
                    name + " is " + values[i] + " in row " + i / width + ", column " + i % width);
        }
    }

    static void require(String name, double[] values, int rows, int width) {
        requireShape(name, values, rows, width);
        requireFinite(name, values, rows, width);
    }

    static void requireUnitQuaternion(String name, double[] values, int from) {
        double squares = 0;
        for (int i = from; i < from + 4; i++) squares += values[i] * values[i];
        if (Math.abs(Math.sqrt(squares) - 1) <= UNIT_TOLERANCE) return;
        throw new IllegalArgumentException(name + " has a quaternion of length " + Math.sqrt(squares) + ", not 1");
    }

    static void fill(double[] values, int row, List<Double> with) {
        for (int i = 0; i < with.size(); i++) values[row * with.size() + i] = with.get(i);
    }

    static boolean equals(double[] values, int row, List<Double> other) {
        return IntStream.range(0, other.size()).allMatch(i -> values[row * other.size() + i] == other.get(i));
    }

    static void clear(double[] values, int rows, int row) {
        int width = values.length / rows;
        Arrays.fill(values, row * width, (row + 1) * width, 0);
    }

    static boolean isZero(double[] values, int rows, int row) {
        int width = values.length / rows;
        for (int i = row * width; i < (row + 1) * width; i++) {
            if (values[i] != 0) return false;
        }
        return true;
    }

    static void write(double[] values, int rows, int row, DataOutput out) throws IOException {
        int width = values.length / rows;
        for (int i = 0; i < width; i++) out.writeDouble(values[row * width + i]);
    }

    static void read(double[] values, int rows, int row, DataInput in) throws IOException {
        int width = values.length / rows;
        for (int i = 0; i < width; i++) values[row * width + i] = in.readDouble();
    }
}
