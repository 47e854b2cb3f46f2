package dev.canter.policy.layer;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.canter.common.BadInputException;
import dev.canter.policy.Numerics;
import dev.canter.policy.Reference;
import dev.canter.policy.config.Activation;
import dev.canter.policy.kernel.Kernels;
import dev.canter.policy.kernel.Matrix;
import java.util.Locale;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

class DenseTest {
    @ParameterizedTest
    @MethodSource(Numerics.KERNELS)
    void matchesPyTorchsLinearLayer(Kernels kernels) {
        Reference reference = Reference.read("layers", "linear");
        LayerHarness.of(new Dense("layer", 19, Activation.NONE, 1), reference, kernels)
                .assertMatches(reference, "layer.");
    }

    @ParameterizedTest
    @EnumSource(names = {"TANH", "ELU", "SIGMOID"})
    void matchesPyTorchsActivations(Activation activation) {
        Reference reference = Reference.read("layers", activation.name().toLowerCase(Locale.ROOT));
        float[] identity = new float[11 * 11];
        for (int i = 0; i < 11; i++) identity[i * 12] = 1;
        for (Kernels kernels : Numerics.kernels()) {
            LayerHarness harness = LayerHarness.of(new Dense("layer", 11, activation, 1), reference, kernels);
            harness.set("layer.weight", identity);
            harness.assertMatches(reference, "layer.");
        }
    }

    @ParameterizedTest
    @EnumSource
    void aStackHasTheGradientsOfFiniteDifferences(Activation activation) {
        LayerSpec stack = Sequential.of(new Dense("first", 17, activation, 1), new Dense("second", 3, activation, 1));
        for (Kernels kernels : Numerics.kernels()) {
            new LayerHarness(stack, Shape.vector(5), 2, kernels).assertGradientsMatchFiniteDifferences(1);
        }
    }

    @ParameterizedTest
    @CsvSource({"1, 1", "3, 20", "20, 3", "33, 33"})
    void initialWeightsAreOrthogonalWithTheirGain(int rows, int columns) {
        float[] values = new float[rows * columns];
        Initializer.orthogonal(2).fill(values, rows, new Random(1));
        Matrix weights = Numerics.matrix(rows, columns, values);
        Matrix transposed = Matrix.allocate(columns, rows);
        weights.transposeInto(transposed);
        int thin = Math.min(rows, columns);
        Matrix tall = rows >= columns ? weights : transposed;
        Matrix products = Matrix.allocate(thin, thin);
        Kernels.scalar().addTransposedProduct(tall, tall, products);
        float[] expected = new float[thin * thin];
        for (int i = 0; i < thin; i++) expected[i * thin + i] = 4;
        Numerics.assertClose("products", Numerics.flat(products), expected, 1e-5);
    }

    @Test
    void anImageMustBeFlattenedFirst() {
        assertThatThrownBy(() -> new Dense("top", 2, Activation.NONE, 1).output(new Shape(4, 4, 3)))
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll("top", "[4, 4, 3]", "flatten");
    }

    @Test
    void twoLayersCannotShareAName() {
        Dense layer = new Dense("twin", 2, Activation.NONE, 1);
        assertThatThrownBy(() -> new Parameters(Sequential.of(layer, layer).parameters(Shape.vector(2))))
                .hasMessageContaining("two parameters named twin.weight");
    }
}
