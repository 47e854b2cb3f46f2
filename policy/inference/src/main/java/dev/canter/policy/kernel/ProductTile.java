package dev.canter.policy.kernel;

import dev.canter.policy.kernel.internal.Simd;
import jdk.incubator.vector.VectorSpecies;

/**
 * Computes a band of columns of a matrix product, in blocks small enough for their sums to stay in registers.
 * {@code Tile4x2}, for example, takes 4 rows by 2 vectors at a time.
 *
 * <p>The subclasses are unrolled by hand, because the JIT compiler keeps a vector in a register only while it is a
 * local variable. In them, {@code c12} is the sum for row 1 and vector 2. Where fewer than 4 rows are left, a tile
 * repeats the last row: it stores the same values twice, and needs no loop for the remainder. Blocks of more than 4
 * rows are slower, because their indices and bounds checks no longer fit the integer registers.
 */
abstract sealed class ProductTile permits Tile1x4, Tile4x1, Tile4x2, Tile4x3, Tile4x4 {
    static final VectorSpecies<Float> SPECIES = Simd.SPECIES;
    static final int LANES = Simd.LANES;

    /**
     * Checking an index against this tells the compiler that adding a vector's offset cannot overflow, so that it can
     * fold the addition into the load instruction.
     */
    static final int INDEX_LIMIT = Integer.MAX_VALUE - 3 * LANES;

    final int columns;

    ProductTile(int vectors) {
        this.columns = vectors * LANES;
    }

    /** Whether this tile is a good choice for the next band when so many columns are left. */
    boolean suits(int columnsLeft) {
        return columns <= columnsLeft;
    }

    /**
     * Computes the band of {@code c = start + a b} that begins at {@code column}. Only the columns {@code from} to
     * {@code to} of {@code a}, and those rows of {@code b}, enter the sums.
     */
    abstract void run(Operand a, Matrix b, Matrix start, Matrix c, int column, int from, int to);
}
