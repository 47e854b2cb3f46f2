package dev.canter.policy.kernel.image;

import static dev.canter.policy.Numerics.flat;
import static dev.canter.policy.Numerics.matrix;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.canter.policy.Numerics;
import dev.canter.policy.kernel.Kernels;
import dev.canter.policy.kernel.Matrix;
import dev.canter.policy.kernel.Operand;
import java.util.List;
import java.util.Random;
import java.util.function.BiFunction;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ImageKernelsTest {
    private static final int HEIGHT = 5;
    private static final int WIDTH = 7;

    @Property(tries = 80, seed = "1", edgeCases = EdgeCasesMode.NONE)
    void windowKernelsMatchTheirScalarTwins(
            @ForAll @IntRange(min = 1, max = 5) int size,
            @ForAll @IntRange(min = 1, max = 3) int stride,
            @ForAll @IntRange(max = 2) int wantedPadding,
            @ForAll("channels") int channels,
            @ForAll boolean packed) {
        int padding = Math.min(wantedPadding, size / 2);
        var window = new SlidingWindow(HEIGHT, WIDTH, size, stride, padding);
        int positions = 2 * window.positionsPerImage();
        assertTwinsAgree((kernels, random) -> {
            Matrix images = images(2 * HEIGHT * WIDTH, channels, packed, random);
            Matrix patches = matrix(positions - 1, size * size * channels, random);
            kernels.gather(window, images, 1, patches);
            Matrix scattered = matrix(images.rows(), channels, random);
            kernels.scatter(window, patches, 1, scattered);
            Matrix maxima = images(positions, channels, packed, random);
            kernels.maxPool(window, images, maxima);
            Matrix unpooled = matrix(images.rows(), channels, random);
            kernels.maxUnpool(window, images, maxima, matrix(positions, channels, random), unpooled);
            return List.of(patches, scattered, maxima, unpooled);
        });
    }

    @Property(tries = 40, seed = "3", edgeCases = EdgeCasesMode.NONE)
    void patchesReadInPlaceAreThoseGatheredFromAnyPositionOnAndAcrossImages(
            @ForAll @IntRange(min = 1, max = 5) int size,
            @ForAll @IntRange(min = 1, max = 3) int stride,
            @ForAll @IntRange(max = 100) int skipped,
            @ForAll("channels") int channels,
            @ForAll boolean packed) {
        var window = new SlidingWindow(HEIGHT, WIDTH, size, stride, 0);
        int first = skipped % (2 * window.positionsPerImage());
        int count = 3 * window.positionsPerImage() - first;
        Matrix images = images(3 * HEIGHT * WIDTH, channels, packed, new Random(1));
        Matrix gathered = Matrix.allocate(count, size * size * channels);
        new ImageKernels(Kernels.scalar()).gather(window, images, first, gathered);

        Operand inPlace = new PatchView(window, channels, count).of(images, first, count);

        Matrix weights = matrix(gathered.columns(), 2, new Random(2));
        Matrix found = Matrix.allocate(count, 2);
        Matrix expected = Matrix.allocate(count, 2);
        Kernels.scalar().multiply(inPlace, weights, found, found);
        Kernels.scalar().multiply(gathered, weights, expected, expected);
        assertThat(flat(found)).isEqualTo(flat(expected));
    }

    @Property(tries = 60, seed = "2")
    void channelKernelsMatchTheirScalarTwins(
            @ForAll @IntRange(max = 3) int first,
            @ForAll @IntRange(max = 150) int count,
            @ForAll("channels") int channels,
            @ForAll boolean packed) {
        assertTwinsAgree((kernels, random) -> {
            Matrix a = images(first + count + 1, channels, packed, random);
            Matrix b = matrix(a.rows(), channels, random);
            float[] some = Numerics.gaussians(b.stride(), random);
            float[] others = Numerics.gaussians(some.length, random);
            Matrix sums = Matrix.over(Numerics.gaussians(some.length, random), 0, 1, channels);
            kernels.sum(a, first, count, sums.data());
            Matrix products = Matrix.over(Numerics.gaussians(some.length, random), 0, 1, channels);
            kernels.sumProducts(a, some, b, others, first, count, products.data());
            Matrix scaled = matrix(a.rows(), channels, random);
            kernels.scale(a, some, others, first, count, scaled);
            kernels.addScaled(a, some, first, count, b);
            return List.of(sums, products, scaled, b);
        });
    }

    @Provide
    Arbitrary<Integer> channels() {
        return Arbitraries.of(1, 3, 4, 8, 16, 19, 32, 128);
    }

    @ParameterizedTest
    @MethodSource(Numerics.KERNELS)
    void aMaxPoolDoesNotHideANaN(Kernels kernels) {
        Matrix maximum = Matrix.allocate(1, 1);
        new ImageKernels(kernels).maxPool(new SlidingWindow(2, 2, 2, 1, 0), matrix(4, 1, 1, Float.NaN, 3, 2), maximum);
        assertThat(maximum.get(0, 0)).isNaN();
    }

    @ParameterizedTest
    @MethodSource(Numerics.KERNELS)
    void operandsThatDoNotFitAreRefused(Kernels kernels) {
        ImageKernels images = new ImageKernels(kernels);
        var window = new SlidingWindow(2, 2, 2, 1, 0);
        Matrix image = Matrix.allocate(4, 3);
        assertThatThrownBy(() -> images.gather(window, image, 0, Matrix.allocate(1, 11)))
                .hasMessageContaining("does not fill a patch of 11");
        assertThatThrownBy(() -> images.gather(window, image, 1, Matrix.allocate(1, 12)))
                .isInstanceOf(IndexOutOfBoundsException.class);
        assertThatThrownBy(() -> images.sum(image, 1, 4, new float[16])).isInstanceOf(IndexOutOfBoundsException.class);
    }

    private static void assertTwinsAgree(BiFunction<ImageKernels, Random, List<Matrix>> work) {
        List<Matrix> found = work.apply(new ImageKernels(Kernels.best()), new Random(1));
        List<Matrix> expected = work.apply(new ImageKernels(Kernels.scalar()), new Random(1));
        for (int i = 0; i < found.size(); i++) {
            Numerics.assertClose("result " + i, flat(found.get(i)), flat(expected.get(i)), 0);
        }
    }

    private static Matrix images(int rows, int channels, boolean packed, Random random) {
        Matrix padded = matrix(rows, channels, random);
        if (!packed) return padded;
        Matrix images = Matrix.allocatePacked(rows, channels);
        images.copyColumns(0, padded, 0, channels);
        return images;
    }
}
