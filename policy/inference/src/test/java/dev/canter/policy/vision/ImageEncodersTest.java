package dev.canter.policy.vision;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import com.sun.management.ThreadMXBean;
import dev.canter.common.BadInputException;
import dev.canter.policy.Numerics;
import dev.canter.policy.config.Activation;
import dev.canter.policy.kernel.Kernels;
import dev.canter.policy.kernel.Matrix;
import dev.canter.policy.layer.Gradients;
import dev.canter.policy.layer.Layer;
import dev.canter.policy.layer.LayerContext;
import dev.canter.policy.layer.ParameterSpec;
import dev.canter.policy.layer.Parameters;
import dev.canter.policy.layer.Sequential;
import dev.canter.policy.layer.Shape;
import java.lang.management.ManagementFactory;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

@Tag("slow")
class ImageEncodersTest {
    private static final Shape CAMERA = new Shape(256, 256, 4);

    @Test
    void theSimpleNetworkMakes25088FeaturesOfA256PixelImage() {
        Sequential encoder = ImageEncoders.simpleCnn("eye.", CAMERA);
        assertThat(encoder.shapes(CAMERA)).extracting(Shape::height).containsExactly(256, 63, 30, 28, 1);
        assertThat(encoder.output(CAMERA)).isEqualTo(Shape.vector(25_088));
        assertThat(shapes(encoder))
                .containsEntry("eye.cnn.0.weight", "[32, 4, 8, 8]")
                .containsEntry("eye.cnn.2.weight", "[64, 32, 4, 4]")
                .containsEntry("eye.cnn.4.bias", "[32]")
                .hasSize(6);
    }

    @ParameterizedTest
    @CsvSource({"256, 256, 128, 4, 4", "480, 640, 26, 8, 10", "2, 2, 2048, 1, 1"})
    void aResNetCompressesAnyImageToAbout2048Features(int height, int width, int channels, int down, int across) {
        var input = new Shape(height, width, 1);
        assertThat(ImageEncoders.resNet("", "resnet18", input).shapes(input))
                .endsWith(new Shape(down, across, channels), Shape.vector(channels * down * across));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            resnet18      | backbone.conv1.0.weight               | [32, 4, 7, 7]
            resnet18      | backbone.layer1.0.downsample.0.weight |
            resnet18      | backbone.layer2.0.downsample.0.weight | [64, 32, 1, 1]
            resnet18      | backbone.layer4.1.convs.4.bias        | [256]
            resnet18      | compression.0.weight                  | [128, 256, 3, 3]
            resnet50      | backbone.layer1.0.downsample.1.weight | [128]
            resnet50      | backbone.layer3.5.convs.6.weight      | [512, 128, 1, 1]
            resnet50      | backbone.layer1.0.se.excite.0.weight  |
            se_resnet50   | backbone.layer1.0.se.excite.0.weight  | [8, 128]
            resneXt50     | backbone.layer1.0.convs.3.weight      | [64, 4, 3, 3]
            resneXt50     | backbone.layer1.1.convs.3.weight      | [64, 64, 3, 3]
            se_resneXt50  | backbone.layer4.2.se.excite.2.weight  | [1024, 64]
            se_resneXt101 | backbone.layer3.22.convs.0.weight     | [256, 512, 1, 1]
            se_resneXt101 | compression.0.weight                  | [128, 1024, 3, 3]
            """)
    void parametersHaveTheNamesAndShapesOfHabitatBaselines(String backbone, String name, String shape) {
        assertThat(shapes(ImageEncoders.resNet("eye.", backbone, CAMERA)).get("eye." + name))
                .isEqualTo(shape);
    }

    @ParameterizedTest
    @MethodSource("dev.canter.policy.vision.ImageEncoders#backbones")
    void aGradientReachesEveryParameterOfEveryBackbone(String backbone) {
        var input = new Shape(66, 66, 3);
        Sequential encoder = ImageEncoders.resNet("", backbone, input);
        var parameters = new Parameters(encoder.parameters(input));
        parameters.initialize(1);
        Layer layer = encoder.create(new LayerContext(input, 1, parameters, Kernels.best(), true, false));
        var random = new Random(1);
        Matrix features = layer.forward(Numerics.matrix(input.positions(), input.channels(), random));
        // Half of a standardised signal passes the last ReLU.
        assertThat(meanSquare(features)).isBetween(0.3, 0.7);
        var gradients = new Gradients(parameters);
        layer.backward(Numerics.matrix(1, features.columns(), random), gradients);
        assertThat(parameters.all())
                .allSatisfy(parameter -> assertThat(meanSquare(gradients.of(parameter)))
                        .as(parameter.spec().name())
                        .isPositive()
                        .isFinite());
    }

    @Test
    void convolutionsStartWithAVarianceOfTwoOverTheirInputs() {
        var parameters = new Parameters(ImageEncoders.simpleCnn("", CAMERA).parameters(CAMERA));
        parameters.initialize(1);
        assertThat(meanSquare(parameters.get("cnn.2.weight").values()))
                .isCloseTo(2.0 / (32 * 4 * 4), withinPercentage(3));
    }

    static Stream<Arguments> measured() {
        var input = new Shape(36, 36, 1);
        Conv grouped = new Conv("grouped", 64, 3, 1, 1, 16, false, Activation.NONE);
        Conv first = new Conv("first", 64, 4, 4, 0, 1, false, Activation.NONE);
        return Stream.of(
                arguments(input, ImageEncoders.simpleCnn("", input)),
                arguments(input, ImageEncoders.resNet("", "resnet18", input)),
                arguments(input, Sequential.of(first, grouped, new SqueezeExcite("gate", 4))));
    }

    @ParameterizedTest(name = "network {index}")
    @MethodSource("measured")
    void theWorkspaceIsWhatASampleAllocates(Shape input, Sequential network) {
        var parameters = new Parameters(network.parameters(input));
        var thread = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        long[] bytes = new long[3];
        // The first build also pays for what all builds share.
        for (int build = 0; build < bytes.length; build++) {
            long before = thread.getCurrentThreadAllocatedBytes();
            network.create(new LayerContext(input, 100 * build, parameters, Kernels.best(), true, false));
            bytes[build] = thread.getCurrentThreadAllocatedBytes() - before;
        }
        assertThat((bytes[2] - bytes[1]) / 100 / Float.BYTES).isCloseTo(network.workspace(input), withinPercentage(2));
    }

    @Test
    void anImageThatIsTooSmallIsToldTheSmallestThatWorks() {
        var smallest = new Shape(36, 36, 3);
        assertThat(ImageEncoders.simpleCnn("", smallest).output(smallest)).isEqualTo(Shape.vector(32));
        assertThatThrownBy(() -> ImageEncoders.simpleCnn("eye.", new Shape(35, 64, 3)))
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll("eye.cnn", "[36, 36, 3]", "[35, 64, 3]");
    }

    @Test
    void anUnknownBackboneListsTheKnownOnes() {
        assertThatThrownBy(() -> ImageEncoders.resNet("", "resnet19", CAMERA))
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll("resnet19", "resnet18, resnet50", "se_resneXt101");
    }

    private static Map<String, String> shapes(Sequential encoder) {
        return encoder.parameters(CAMERA).stream()
                .collect(toMap(
                        ParameterSpec::name, parameter -> parameter.shape().toString()));
    }

    private static double meanSquare(Matrix matrix) {
        return Kernels.scalar().sumOfSquares(matrix.data(), matrix.start(), matrix.end())
                / matrix.rows()
                / matrix.columns();
    }
}
