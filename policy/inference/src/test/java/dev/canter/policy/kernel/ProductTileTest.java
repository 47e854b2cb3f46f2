package dev.canter.policy.kernel;

import static dev.canter.policy.Numerics.flat;
import static dev.canter.policy.Numerics.matrix;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A processor uses only some of the tiles, so the tests of products cannot reach them all. */
class ProductTileTest {
    private static final int DEPTH = 7;

    static Class<?>[] tiles() {
        return ProductTile.class.getPermittedSubclasses();
    }

    @ParameterizedTest
    @MethodSource("tiles")
    void aTileAddsItsTermsInOrderAndLeavesOtherColumnsAlone(Class<?> type) throws Exception {
        assumeTrue(Kernels.best() instanceof VectorKernels, "this processor has no vector kernels");
        var tile = (ProductTile) type.getDeclaredConstructor().newInstance();
        var random = new Random(1);
        int first = ProductTile.LANES;
        int width = tile.columns + 2 * first;
        for (int rows = 1; rows <= 13; rows++) {
            Matrix a = matrix(rows, DEPTH, random);
            Matrix b = matrix(DEPTH, width, random);
            Matrix start = matrix(rows, width, random);
            Matrix product = matrix(rows, width, random);
            float[] expected = flat(product);
            for (int row = 0; row < rows; row++) {
                for (int column = first; column < first + tile.columns; column++) {
                    float sum = start.get(row, column);
                    for (int k = 1; k < DEPTH - 1; k++) sum = Math.fma(a.get(row, k), b.get(k, column), sum);
                    expected[row * width + column] = sum;
                }
            }

            tile.run(a.operand(), b, start, product, first, 1, DEPTH - 1);

            assertThat(flat(product)).isEqualTo(expected);
        }
    }
}
