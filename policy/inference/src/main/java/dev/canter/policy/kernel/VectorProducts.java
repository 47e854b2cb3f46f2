package dev.canter.policy.kernel;

/** Covers a matrix product with tiles. */
final class VectorProducts {
    /** Terms summed at a time: this many rows of the widest tile's columns stay in a first-level cache of 32 KB. */
    private static final int DEPTH = 96;

    /** Of x86 processors, only those with AVX-512 have 32 vector registers. */
    private static final boolean FEW_REGISTERS = KernelChoice.isX86() && Lanes.COUNT < 16;

    // Each is widest first.
    private static final Tile[] ONE_ROW = {new Tile1x4(), new Tile4x1()};
    private static final Tile[] SIXTEEN_SUMS = {new Tile4x4(), new Tile4x2(), new Tile4x1()};
    private static final Tile[] TWELVE_SUMS = {new Tile4x3(), new Tile4x2(), new Tile4x1()};

    private VectorProducts() {}

    static void multiply(Operand a, Matrix b, Matrix start, Matrix c) {
        int depth = b.rows();
        if (depth == 0) {
            c.copyColumns(0, start, 0, c.columns());
            return;
        }
        int block = Math.ceilDiv(depth, Math.ceilDiv(depth, DEPTH));
        int width = Math.ceilDiv(c.columns(), Lanes.COUNT) * Lanes.COUNT;
        for (int from = 0; from < depth; from += block) {
            int to = Math.min(depth, from + block);
            Matrix sums = from == 0 ? start : c;
            int column = 0;
            for (Tile tile : tilesFor(c.rows())) {
                for (; tile.suits(width - column); column += tile.columns) {
                    tile.run(a, b, sums, c, column, from, to);
                }
            }
        }
    }

    private static Tile[] tilesFor(int rows) {
        if (rows <= 2) return ONE_ROW;
        return FEW_REGISTERS ? TWELVE_SUMS : SIXTEEN_SUMS;
    }
}
