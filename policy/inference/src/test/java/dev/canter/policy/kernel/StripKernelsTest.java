package dev.canter.policy.kernel;

import static org.assertj.core.api.Assertions.assertThat;

import dev.canter.policy.Numerics;
import dev.canter.policy.config.Activation;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

/** The kernels that work value by value, on some rows of the middle one of three strips. */
class StripKernelsTest {
    private interface Operation {
        void apply(Kernels kernels, Matrix a, Matrix b, Matrix out);
    }

    @Property(tries = 20, seed = "1")
    void sumsAndProductsMatchTheirTwins(
            @ForAll @IntRange(max = 7) int rows, @ForAll @IntRange(min = 1, max = 130) int columns) {
        compare(rows, columns, (kernels, a, b, out) -> kernels.addScaled(a, -0.7f, b, out));
        compare(rows, columns, (kernels, a, b, out) -> kernels.add(a, out));
        compare(rows, columns, (kernels, a, b, out) -> kernels.multiplyValues(a, b, out, out));
        compare(rows, columns, (kernels, a, b, out) -> kernels.multiplyValues(a, out, b.repeated(), out));
    }

    @Property(tries = 25, seed = "2")
    void activationsMatchTheirTwins(
            @ForAll Activation activation,
            @ForAll @IntRange(max = 7) int rows,
            @ForAll @IntRange(min = 1, max = 130) int columns) {
        compare(rows, columns, (kernels, a, b, out) -> kernels.activate(activation, out));
        compare(rows, columns, (kernels, a, b, out) -> {
            kernels.activate(activation, a);
            kernels.backpropagate(activation, a, out);
        });
    }

    private static void compare(int rows, int columns, Operation operation) {
        int width = Matrix.padded(columns);
        List<float[]> results = new ArrayList<>();
        for (Kernels kernels : Numerics.kernels()) {
            var random = new Random(columns);
            Matrix a = Numerics.matrix(rows, 2 * width, random).strip(width, columns);
            Matrix b = Numerics.matrix(rows + 1, columns, random).resize(rows);
            Matrix whole = Numerics.matrix(rows + 2, 3 * width, random);
            float[] before = whole.data().clone();
            Matrix out = whole.strip(width, columns).select(1, rows);

            operation.apply(kernels, a, b, out);

            results.add(Numerics.flat(out));
            for (int row = 0; row < rows; row++) {
                System.arraycopy(before, out.index(row, 0), whole.data(), out.index(row, 0), width);
            }
            assertThat(whole.data()).as("all around the strip").isEqualTo(before);
        }
        Numerics.assertClose("values", results.get(0), results.get(1), 2e-6);
    }
}
