package dev.canter.policy.kernel;

import java.util.Arrays;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Rows of floats in an array. Rows are padded to whole vectors, so no kernel has a tail loop; padding holds finite
 * values that mean nothing. A matrix can be narrowed to some of its rows, so that buffers are reused between batches.
 */
public final class Matrix {
    /** The lanes of the widest vector. Layouts do not depend on the processor. */
    public static final int PADDING = 16;

    /**
     * The unused floats before an array's first row. With the array's header they fill a cache line, so that under
     * {@code -XX:ObjectAlignmentInBytes=64} no vector straddles two lines, which would double the cost of its load.
     *
     * @hidden
     */
    public static final int LEAD = 12;

    private final float[] data;
    private final int base;
    private final int capacity;
    private final int columns;
    private final int stride;
    private final boolean strip;
    private int offset;
    private int rows;
    private @Nullable Operand operand;

    private Matrix(float[] data, int base, int rows, int columns, int stride) {
        this(data, base, rows, columns, stride, false);
    }

    private Matrix(float[] data, int base, int rows, int columns, int stride, boolean strip) {
        this.strip = strip;
        this.data = data;
        this.base = base;
        this.capacity = rows;
        this.columns = columns;
        this.stride = stride;
        this.offset = base;
        this.rows = rows;
    }

    public static Matrix allocate(int rows, int columns) {
        return over(new float[Math.toIntExact(LEAD + floats(rows, columns))], LEAD, rows, columns);
    }

    /** A matrix in the {@link #floats} values of {@code data} from {@code offset}. */
    public static Matrix over(float[] data, int offset, int rows, int columns) {
        return new Matrix(data, offset, rows, columns, strideFor(columns));
    }

    /**
     * A matrix with no padding, for images of few channels. It may be read and copied, and be the left side of a
     * product, but no kernel may write to it.
     */
    public static Matrix allocatePacked(int rows, int columns) {
        return new Matrix(new float[Math.toIntExact(LEAD + (long) rows * columns)], LEAD, rows, columns, columns);
    }

    /** The values that a matrix takes, padding included. */
    public static long floats(long rows, int columns) {
        return rows * strideFor(columns);
    }

    /** The columns rounded up to whole vectors. */
    public static int padded(int columns) {
        return Math.ceilDiv(columns, PADDING) * PADDING;
    }

    private static int strideFor(int columns) {
        int padded = padded(columns);
        // Rows a large power of two apart would fall in the same few cache sets.
        return padded % 128 == 0 ? padded + PADDING : padded;
    }

    /** A view in which every row is this matrix's first, as a bias is to a batch. */
    public Matrix repeated() {
        return new Matrix(data, base, Integer.MAX_VALUE, columns, 0);
    }

    /** Narrows this matrix to the first {@code count} of the rows it was made with. */
    public Matrix resize(int count) {
        return select(0, count);
    }

    /** Narrows this matrix to {@code count} of the rows it was made with, from {@code first} on. */
    public Matrix select(int first, int count) {
        Objects.checkFromIndexSize(first, count, capacity);
        offset = base + first * stride;
        rows = count;
        return this;
    }

    /** A second matrix over the same values, which can be narrowed by itself. */
    public Matrix view() {
        return new Matrix(data, base, capacity, columns, stride, strip);
    }

    /** A view of some columns, which start at a whole vector; the rest of their last vector is its padding. */
    public Matrix strip(int firstColumn, int count) {
        Objects.checkFromIndexSize(firstColumn, padded(count), stride);
        return new Matrix(data, base + firstColumn, capacity, count, stride, true);
    }

    /** The present rows, as the left side of a product. Only one thread may use a matrix so. */
    public Operand operand() {
        if (operand == null || operand.rowOffsets.length < rows) {
            int[] rowOffsets = new int[stride == 0 ? rows : capacity];
            Arrays.setAll(rowOffsets, row -> row * stride);
            operand = new Operand(rowOffsets, IntStream.range(0, columns).toArray());
        }
        return operand.show(data, offset, rows, columns);
    }

    /** Whether other values lie between its rows, so that it cannot be treated as one range of its array. */
    boolean isStrip() {
        return strip;
    }

    public float[] data() {
        return data;
    }

    public int rows() {
        return rows;
    }

    public int columns() {
        return columns;
    }

    /** The distance between rows in {@link #data()}. */
    public int stride() {
        return stride;
    }

    public int index(int row, int column) {
        return offset + row * stride + column;
    }

    public float get(int row, int column) {
        return data[index(row, column)];
    }

    public void set(int row, int column, float value) {
        data[index(row, column)] = value;
    }

    /** The index of the first value. */
    public int start() {
        return offset;
    }

    /** The index after the last row's padding. */
    public int end() {
        return offset + rows * stride;
    }

    public void clear() {
        for (int row = 0; row < rows; row++) {
            Arrays.fill(data, index(row, 0), index(row, Math.min(stride, padded(columns))), 0);
        }
    }

    /** Fills this matrix from the rows of one as wide, from {@code firstRow} on. Neither may be a strip. */
    public void copyRows(Matrix from, int firstRow) {
        System.arraycopy(from.data, from.index(firstRow, 0), data, offset, rows * stride);
    }

    /** Copies {@code count} columns of every row from a matrix with as many rows. */
    public void copyColumns(int toColumn, Matrix from, int fromColumn, int count) {
        for (int row = 0; row < rows; row++) {
            System.arraycopy(from.data, from.index(row, fromColumn), data, index(row, toColumn), count);
        }
    }

    public void transposeInto(Matrix to) {
        // Bands of rows keep both the lines read and the lines written in cache.
        for (int band = 0; band < rows; band += PADDING) {
            int height = Math.min(PADDING, rows - band);
            for (int column = 0; column < columns; column++) {
                int source = index(band, column);
                int target = to.index(column, band);
                for (int row = 0; row < height; row++) to.data[target + row] = data[source + row * stride];
            }
        }
    }
}
