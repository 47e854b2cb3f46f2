package dev.canter.policy.kernel;

import java.util.Arrays;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A matrix of floats, stored row by row in an array. Each row is padded to a whole number of vectors, so that no kernel
 * needs a loop for the remainder; the padding holds finite values that mean nothing.
 *
 * <p>A matrix is allocated for the largest batch. {@link #resize} and {@link #select} then choose the rows in use, so
 * that one buffer serves all batches.
 */
public final class Matrix {
    /** Rows are padded to a multiple of this many floats: the widest vector, so all processors share one layout. */
    public static final int PADDING = 16;

    /**
     * The unused floats before an array's first row. With the array's header they fill a cache line, so that under
     * {@code -XX:ObjectAlignmentInBytes=64} no vector straddles two lines, which would double the cost of its load.
     *
     * @hidden
     */
    public static final int LEAD = 12;

    /** An inner loop over this few rows takes longer to start than to run, so a transpose loops over the columns. */
    private static final int FEW_ROWS = 4;

    private final float[] data;

    /** The index in {@link #data} of the first allocated row. */
    private final int base;

    /** The number of allocated rows, of which {@link #rows} are in use, starting at the index {@link #offset}. */
    private final int capacity;

    private final int columns;
    private final int stride;
    private final boolean strip;
    private int offset;
    private int rows;
    private @Nullable Operand operand;

    private Matrix(float[] data, int base, int rows, int columns, int stride, boolean strip) {
        if (rows < 0 || columns < 0 || stride < 0) {
            throw new IllegalArgumentException("a matrix cannot have " + rows + " rows and " + columns + " columns");
        }
        if (rows > 0) {
            // Kernels load whole vectors without bounds checks, so the padding must lie inside the array too.
            long lastRowLength = Math.max(padded(columns), strip ? 0 : stride);
            Objects.checkFromIndexSize(base, (rows - 1L) * stride + lastRowLength, data.length);
        }
        this.strip = strip;
        this.data = data;
        this.base = base;
        this.capacity = rows;
        this.columns = columns;
        this.stride = stride;
        this.offset = base;
        this.rows = rows;
    }

    /** A matrix of zeros. */
    public static Matrix allocate(int rows, int columns) {
        return over(new float[Math.toIntExact(LEAD + floats(rows, columns))], LEAD, rows, columns);
    }

    /**
     * A matrix that uses {@link #floats floats(rows, columns)} values of an existing array, starting at {@code offset}.
     *
     * @throws IndexOutOfBoundsException if the array is too short
     */
    public static Matrix over(float[] data, int offset, int rows, int columns) {
        return new Matrix(data, offset, rows, columns, strideFor(columns), false);
    }

    /**
     * A matrix whose rows are not padded, for images with few channels. It may be read, copied and used as the left
     * side of a product, but no kernel may write to it: the padding of one row would overwrite the next.
     */
    public static Matrix allocatePacked(int rows, int columns) {
        float[] data = new float[Math.toIntExact(LEAD + (long) rows * columns + PADDING)];
        return new Matrix(data, LEAD, rows, columns, columns, false);
    }

    /** The number of floats that a matrix of this size occupies, padding included. */
    public static long floats(long rows, int columns) {
        return rows * strideFor(columns);
    }

    /** The columns rounded up to whole vectors. */
    public static int padded(int columns) {
        return Math.addExact(columns, PADDING - 1) & -PADDING;
    }

    private static int strideFor(int columns) {
        int padded = padded(columns);
        // Rows a large power of two apart would fall in the same few cache sets.
        return padded % 128 == 0 ? padded + PADDING : padded;
    }

    /** A view that repeats this matrix's first row any number of times, which is how a bias is added to a batch. */
    public Matrix repeated() {
        return new Matrix(data, base, Integer.MAX_VALUE, columns, 0, false);
    }

    /** Uses the first {@code count} of the allocated rows, and returns this matrix. */
    public Matrix resize(int count) {
        return select(0, count);
    }

    /** Uses {@code count} of the allocated rows, starting at {@code first}, and returns this matrix. */
    public Matrix select(int first, int count) {
        Objects.checkFromIndexSize(first, count, capacity);
        offset = base + first * stride;
        rows = count;
        return this;
    }

    /** A second matrix over the same values, whose rows can be selected independently. */
    public Matrix view() {
        return new Matrix(data, base, capacity, columns, stride, strip);
    }

    /**
     * A view of {@code count} columns. {@code firstColumn} should be a multiple of {@link #PADDING}, because kernels
     * treat the columns up to the next multiple as the view's padding and overwrite them.
     */
    public Matrix strip(int firstColumn, int count) {
        Objects.checkFromIndexSize(firstColumn, padded(count), stride);
        return new Matrix(data, base + firstColumn, capacity, count, stride, true);
    }

    /** The rows in use, as the left side of a product. The result is reused, so only one thread may call this. */
    public Operand operand() {
        if (operand == null || operand.rowOffsets.length < rows) {
            int[] rowOffsets = new int[stride == 0 ? rows : capacity];
            Arrays.setAll(rowOffsets, row -> row * stride);
            operand = new Operand(rowOffsets, IntStream.range(0, columns).toArray());
        }
        return operand.wrap(data, offset, rows, columns);
    }

    /** Whether other columns lie between its rows, so that a kernel cannot treat it as one range of the array. */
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

    /** The index of a value in {@link #data()}. */
    public int index(int row, int column) {
        return offset + row * stride + column;
    }

    public float get(int row, int column) {
        return data[index(row, column)];
    }

    public void set(int row, int column, float value) {
        data[index(row, column)] = value;
    }

    /** The index in {@link #data()} of the first value in use. */
    public int start() {
        return offset;
    }

    /** The index in {@link #data()} that follows the padding of the last row in use. */
    public int end() {
        return offset + rows * stride;
    }

    /** Zeroes the rows in use, with their padding. */
    public void clear() {
        for (int row = 0; row < rows; row++) {
            Arrays.fill(data, index(row, 0), index(row, Math.min(stride, padded(columns))), 0);
        }
    }

    /** Fills this matrix from one of the same width, starting at its row {@code firstRow}. Neither may be a strip. */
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
        if (rows <= FEW_ROWS) {
            for (int row = 0; row < rows; row++) {
                int source = index(row, 0);
                int target = to.index(0, row);
                for (int column = 0; column < columns; column++) {
                    to.data[target + column * to.stride] = data[source + column];
                }
            }
            return;
        }
        // Working on a few rows at a time keeps both the cache lines that are read and those written in cache.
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
