package dev.canter.policy.kernel;

import jdk.incubator.vector.VectorSpecies;

/**
 * A block of a matrix product whose sums stay in registers. Subclasses are written out in full because the JIT compiler
 * keeps a vector in a register only while it is a local variable. Past the last row a tile repeats that row, which
 * stores the same values twice and spares a tail loop. More than four rows are slower, as their indices and bounds
 * checks no longer fit the integer registers.
 */
abstract sealed class Tile permits Tile1x4, Tile4x1, Tile4x2, Tile4x3, Tile4x4 {
    static final VectorSpecies<Float> SPECIES = Lanes.SPECIES;
    static final int LANES = Lanes.COUNT;

    /** An index known to be below this cannot overflow, so the compiler adds the vectors' offsets to it for free. */
    static final int INDEX_LIMIT = Integer.MAX_VALUE - 3 * LANES;

    final int columns;

    Tile(int vectors) {
        this.columns = vectors * LANES;
    }

    /** Whether this tile should take the next of the columns that are left. */
    boolean suits(int columnsLeft) {
        return columns <= columnsLeft;
    }

    /**
     * Sets the columns of {@code c} from one on, block after block, to {@code start} plus terms {@code from} to
     * {@code to} of a b.
     */
    abstract void run(Operand a, Matrix b, Matrix start, Matrix c, int column, int from, int to);
}
