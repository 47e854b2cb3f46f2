package dev.canter.policy.kernel;

import org.jspecify.annotations.Nullable;

/**
 * The left side of a matrix product. Kernels read it one value at a time, so its values may lie anywhere in an array:
 * it can be a matrix, its transpose, or the patches of an image, with nothing copied. The index of a value is
 * {@code base + rowOffsets[row] + columnOffsets[column]}.
 */
public final class Operand {
    final int[] rowOffsets;
    final int[] columnOffsets;
    float[] data = {};
    int base;
    int rows;
    int columns;
    private @Nullable Operand transposed;

    /** An empty operand, to be {@linkplain #wrap pointed at} values. The arrays are not copied. */
    public Operand(int[] rowOffsets, int[] columnOffsets) {
        this.rowOffsets = rowOffsets;
        this.columnOffsets = columnOffsets;
    }

    /** Points this operand at the values whose offsets count from the index {@code from}, and returns it. */
    public Operand wrap(float[] values, int from, int rowCount, int columnCount) {
        data = values;
        base = from;
        rows = rowCount;
        columns = columnCount;
        return this;
    }

    /** A transposed view of the same values. It is reused by the next call. */
    public Operand transposed() {
        if (transposed == null) transposed = new Operand(columnOffsets, rowOffsets);
        return transposed.wrap(data, base, columns, rows);
    }

    int start(int row) {
        return base + rowOffsets[row];
    }

    float get(int row, int column) {
        return data[start(row) + columnOffsets[column]];
    }
}
