package dev.canter.policy.kernel;

import dev.canter.policy.kernel.internal.KernelChoice;
import dev.canter.policy.kernel.internal.Simd;

/** Splits a matrix product into bands of columns, and picks a {@link ProductTile} for each. */
final class VectorProducts {
    /** The most terms summed in one pass. So many rows of the widest band fit a first-level cache of 32 KB. */
    private static final int MAX_TERMS = 96;

    /** Of x86 processors, only those with AVX-512 have 32 vector registers. */
    private static final boolean FEW_REGISTERS = KernelChoice.isX86() && Simd.LANES < 16;

    // Each list starts with its widest tile.
    private static final ProductTile[] FOR_FEW_ROWS = {new Tile1x4(), new Tile4x1()};
    private static final ProductTile[] FOR_32_REGISTERS = {new Tile4x4(), new Tile4x2(), new Tile4x1()};
    private static final ProductTile[] FOR_16_REGISTERS = {new Tile4x3(), new Tile4x2(), new Tile4x1()};

    private VectorProducts() {}

    static void multiply(Operand a, Matrix b, Matrix start, Matrix c) {
        int depth = b.rows();
        if (depth == 0) {
            c.copyColumns(0, start, 0, c.columns());
            return;
        }
        int passes = (depth + MAX_TERMS - 1) / MAX_TERMS;
        int terms = (depth + passes - 1) / passes;
        int width = (c.columns() + Simd.LANES - 1) / Simd.LANES * Simd.LANES;
        for (int from = 0; from < depth; from += terms) {
            int to = Math.min(depth, from + terms);
            Matrix sums = from == 0 ? start : c;
            int column = 0;
            for (ProductTile tile : tilesFor(c.rows())) {
                for (; tile.suits(width - column); column += tile.columns) {
                    tile.run(a, b, sums, c, column, from, to);
                }
            }
        }
    }

    private static ProductTile[] tilesFor(int rows) {
        if (rows <= 2) return FOR_FEW_ROWS;
        return FEW_REGISTERS ? FOR_16_REGISTERS : FOR_32_REGISTERS;
    }
}
