package dev.canter.policy.vision;

import static dev.canter.policy.config.Activation.NONE;
import static dev.canter.policy.config.Activation.TANH;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.canter.common.BadInputException;
import dev.canter.policy.Numerics;
import dev.canter.policy.Reference;
import dev.canter.policy.kernel.Kernels;
import dev.canter.policy.layer.LayerHarness;
import dev.canter.policy.layer.LayerSpec;
import dev.canter.policy.layer.Sequential;
import dev.canter.policy.layer.Shape;
import java.util.stream.Stream;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class ImageLayersTest {
    static Stream<Arguments> referenceCases() {
        return Stream.of(
                arguments("conv_strided", new Conv("layer", 3, 4, 2, 0, 1, true, NONE)),
                arguments("conv_padded", new Conv("layer", 6, 3, 2, 1, 2, false, NONE)),
                arguments("group_norm", new GroupNorm("layer", 2, NONE)),
                arguments("max_pool", new MaxPool(3, 2, 1)),
                arguments("average_pool", new AveragePool(2, 2)));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("referenceCases")
    void matchesPyTorch(String name, LayerSpec layer) {
        Reference reference = Reference.read("layers", name);
        for (Kernels kernels : Numerics.kernels()) {
            LayerHarness.of(layer, reference, kernels).assertMatches(reference, "layer.");
        }
    }

    static Stream<Arguments> awkwardCases() {
        LayerSpec branch = Sequential.of(new Conv("a", 3, 3, 1, 1, 1, false, NONE), new GroupNorm("b", 1, NONE));
        return Stream.of(
                arguments(new Conv("chunked", 2, 3, 1, 1, 1, true, TANH), new Shape(7, 9, 1)),
                arguments(new Conv("wide", 17, 2, 1, 0, 1, true, NONE), new Shape(2, 3, 16)),
                arguments(new Conv("skipping", 3, 1, 2, 0, 1, false, NONE), new Shape(4, 5, 19)),
                arguments(new Conv("padded", 2, 2, 1, 3, 1, true, NONE), new Shape(1, 2, 16)),
                arguments(new Conv("grouped", 6, 3, 2, 1, 3, true, TANH), new Shape(4, 3, 9)),
                arguments(new GroupNorm("norm", 3, TANH), new Shape(2, 3, 21)),
                arguments(new GroupNorm("large", 1, NONE), new Shape(9, 8, 2)),
                arguments(new MaxPool(3, 2, 1), new Shape(3, 2, 17)),
                arguments(new MaxPool(2, 1, 0), new Shape(3, 4, 3)),
                arguments(new AveragePool(3, 2), new Shape(6, 5, 3)),
                arguments(new AveragePool(2, 2), new Shape(2, 5, 17)),
                arguments(new Resize(3, 7), new Shape(7, 4, 3)),
                arguments(new Crop(2, 3), new Shape(5, 4, 3)),
                arguments(new Flatten(), new Shape(3, 2, 5)),
                arguments(new SqueezeExcite("gate", 3), new Shape(2, 3, 18)),
                arguments(new Residual("same", branch, Sequential.of()), new Shape(3, 2, 3)),
                arguments(new Residual("wider", branch, new Conv("c", 3, 1, 1, 0, 1, true, NONE)), new Shape(3, 2, 2)));
    }

    @ParameterizedTest
    @MethodSource("awkwardCases")
    void hasTheGradientsOfFiniteDifferences(LayerSpec layer, Shape input) {
        for (Kernels kernels : Numerics.kernels()) {
            new LayerHarness(layer, input, 2, kernels).assertGradientsMatchFiniteDifferences(1);
        }
    }

    @ParameterizedTest
    @MethodSource("awkwardCases")
    void aSampleHasTheSameBitsAloneAndPacked(LayerSpec layer, Shape input) {
        for (Kernels kernels : Numerics.kernels()) {
            new LayerHarness(layer, input, 5, kernels).assertSamplesAreIndependent(2);
        }
    }

    @Property(tries = 20, seed = "3", edgeCases = EdgeCasesMode.NONE)
    void anyConvolutionHasTheGradientsOfFiniteDifferences(
            @ForAll @IntRange(min = 1, max = 3) int kernel,
            @ForAll @IntRange(min = 1, max = 3) int stride,
            @ForAll @IntRange(max = 2) int padding,
            @ForAll @IntRange(min = 1, max = 2) int groups,
            @ForAll @IntRange(min = 1, max = 3) int channels) {
        var layer = new Conv("layer", 2 * groups, kernel, stride, padding, groups, true, NONE);
        new LayerHarness(layer, new Shape(3, 4, groups * channels), 2, Kernels.best())
                .assertGradientsMatchFiniteDifferences(4);
    }

    @Test
    void resizingAveragesEveryPixelThatANewOneTouches() {
        assertThat(apply(new Resize(1, 2), new Shape(1, 5, 1), 3, 6, 9, 12, 18)).containsExactly(6, 13);
        assertThat(apply(new Resize(3, 1), new Shape(2, 1, 1), 2, 4)).containsExactly(2, 3, 4);
    }

    @Test
    void aCropHalvesEachSizeBeforeItSubtracts() {
        assertThat(apply(new Crop(1, 1), new Shape(2, 4, 1), 0, 1, 2, 3, 4, 5, 6, 7))
                .containsExactly(6);
    }

    @Test
    void flatteningKeepsPyTorchsOrder() {
        assertThat(apply(new Flatten(), new Shape(1, 3, 2), 0, 1, 2, 3, 4, 5)).containsExactly(0, 1, 2, 3, 4, 5);
    }

    @ParameterizedTest
    @MethodSource(Numerics.KERNELS)
    void ofEqualMaximaOnlyTheFirstGetsTheGradient(Kernels kernels) {
        var harness = new LayerHarness(new MaxPool(2, 2, 0), new Shape(2, 2, 1), 1, kernels);
        assertThat(harness.forward(new float[] {-3, -1, -1, -1})).containsExactly(-1);
        assertThat(harness.backward(new float[] {5})).containsExactly(0, 5, 0, 0);
    }

    @Test
    void aGroupNormSurvivesAMeanFarFromZero() {
        var harness = new LayerHarness(new GroupNorm("norm", 1, NONE), new Shape(1, 2, 1), 1, Kernels.best());
        harness.set("norm.weight", new float[] {1});
        Numerics.assertClose("output", harness.forward(new float[] {9_999, 10_001}), new float[] {-1, 1}, 2e-3);
    }

    static Stream<Arguments> misfits() {
        return Stream.of(
                arguments(new Conv("big", 2, 7, 1, 1, 1, true, NONE), "layer big needs an image of at least [5, 5, 3]"),
                arguments(new Conv("split", 2, 1, 1, 0, 2, true, NONE), "layer split has 2 groups"),
                arguments(new GroupNorm("norm", 2, NONE), "groups that divides 3"),
                arguments(new MaxPool(5, 1, 0), "a max pool needs an image of at least [5, 5, 3]"),
                arguments(new AveragePool(5, 1), "an average pool needs an image of at least [5, 5, 3]"),
                arguments(new Crop(2, 7), "a crop needs an image of at least [2, 7, 3]"),
                arguments(new Residual("block", new Crop(2, 2), Sequential.of()), "block adds a branch of [2, 2, 3]"));
    }

    @ParameterizedTest
    @MethodSource("misfits")
    void anInputThatDoesNotFitIsRefusedWithBothShapes(LayerSpec layer, String message) {
        assertThatThrownBy(() -> layer.output(new Shape(4, 6, 3)))
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll(message, "[4, 6, 3]");
    }

    @Test
    void impossibleSizesAreRefusedAtOnce() {
        assertThatThrownBy(() -> new Conv("still", 2, 3, 0, 0, 1, true, NONE))
                .hasMessage("layer still has stride 0; make it at least 1");
        assertThatThrownBy(() -> new Conv("odd", 3, 3, 1, 0, 2, true, NONE)).hasMessageContaining("2 groups for 3");
        assertThatThrownBy(() -> new MaxPool(3, 1, 2)).hasMessage("a max pool has kernel 3; make it at least 4");
    }

    private static float[] apply(LayerSpec layer, Shape input, float... values) {
        return new LayerHarness(layer, input, 1, Kernels.best()).forward(values);
    }
}
