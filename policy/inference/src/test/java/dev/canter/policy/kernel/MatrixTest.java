package dev.canter.policy.kernel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Kernels trust a matrix to lie inside its array, padding included. */
class MatrixTest {
    @ParameterizedTest(name = "{1} x {2} from {0}")
    @CsvSource({"0, 3, 16", "1, 2, 16", "-1, 1, 1", "17, 1, 1", "0, 1, 33", "0, 268435456, 16"})
    void aMatrixCannotReachOutsideItsArray(int offset, int rows, int columns) {
        assertThatThrownBy(() -> Matrix.over(new float[32], offset, rows, columns))
                .isInstanceOf(IndexOutOfBoundsException.class);
    }

    @Test
    void aMatrixMayFillItsArrayExactly() {
        assertThat(Matrix.over(new float[33], 1, 2, 3).end()).isEqualTo(33);
    }

    @Test
    void negativeSizesAreRefused() {
        assertThatThrownBy(() -> Matrix.allocate(-1, -32)).hasMessageContaining("-1 rows and -32 columns");
    }

    @Test
    void aViewCannotReachOutsideTheArray() {
        assertThatThrownBy(() -> Matrix.allocate(0, 64).repeated()).isInstanceOf(IndexOutOfBoundsException.class);
        assertThatThrownBy(() -> Matrix.allocate(1, 64).strip(48, 16).strip(48, 16))
                .isInstanceOf(IndexOutOfBoundsException.class);
    }

    @Test
    void aVectorLoadedFromTheLastRowOfAPackedMatrixStaysInsideTheArray() {
        Matrix packed = Matrix.allocatePacked(5, 3);

        assertThat(packed.data().length).isGreaterThanOrEqualTo(packed.end() + Matrix.PADDING - 1);
    }
}
