package dev.canter.policy.kernel;

import org.jspecify.annotations.Nullable;

/**
 * The left side of a product, which is read one value at a time and so may lie in memory in any pattern: a matrix, its
 * transpose, or the patches of an image where they are. A value's index is a base plus the offsets of its row and
 * column.
 */
public final class Operand {
    final int[] rowOffsets;
    final int[] columnOffsets;
    float[] data = {};
    int base;
    int rows;
    int columns;
    private @Nullable Operand transposed;

    Operand(int[] rowOffsets, int[] columnOffsets) {
        this.rowOffsets = rowOffsets;
        this.columnOffsets = columnOffsets;
    }

    Operand show(float[] values, int from, int rowCount, int columnCount) {
        data = values;
        base = from;
        rows = rowCount;
        columns = columnCount;
        return this;
    }

    /** The same values, until either is shown others. */
    public Operand transposed() {
        if (transposed == null) transposed = new Operand(columnOffsets, rowOffsets);
        return transposed.show(data, base, columns, rows);
    }

    int start(int row) {
        return base + rowOffsets[row];
    }

    float get(int row, int column) {
        return data[start(row) + columnOffsets[column]];
    }
}
