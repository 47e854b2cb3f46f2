package dev.canter.policy.kernel.image;

import static dev.canter.policy.kernel.internal.Simd.LANES;
import static dev.canter.policy.kernel.internal.Simd.SPECIES;

import dev.canter.policy.kernel.Matrix;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorSpecies;

/** The vector loops of {@link ImageKernels} that work on one position of a window. */
final class VectorWindows {
    /** For copies of up to 8 floats, for which a wider vector would only write more beyond their end. */
    private static final VectorSpecies<Float> SHORT = LANES > 8 ? FloatVector.SPECIES_256 : SPECIES;

    private VectorWindows() {}

    /**
     * Copies one patch. Short runs are copied as whole vectors, because a call of {@code arraycopy} costs more than
     * such a run does. What a vector writes beyond its run is overwritten by the next run.
     *
     * @return false, having done nothing, if the window covers padding or a vector might pass the end of an array
     */
    static boolean tryGather(SlidingWindow window, Matrix images, int position, Matrix patches, int row) {
        int top = window.top(position);
        int left = window.left(position);
        float[] source = images.data();
        float[] target = patches.data();
        int size = window.size;
        int stride = images.stride();
        int lineStep = window.width * stride;
        int line = images.index(window.pixel(position, top, left), 0);
        int to = patches.index(row, 0);
        if (!window.isInside(top, left)
                || line + (size - 1) * lineStep + size * stride > source.length - LANES
                || to + patches.columns() > target.length - LANES) {
            return false;
        }
        boolean contiguous = stride == images.columns();
        if (contiguous) {
            copyRuns(source, line, lineStep, target, to, size * stride, size);
            return true;
        }
        for (int y = 0; y < size; y++, line += lineStep, to += size * images.columns()) {
            copyRuns(source, line, stride, target, to, images.columns(), size);
        }
        return true;
    }

    /** Copies {@code count} runs of {@code length} floats, which start {@code step} apart, to adjacent places. */
    private static void copyRuns(float[] source, int from, int step, float[] target, int to, int length, int count) {
        if (length <= SHORT.length()) {
            for (int i = 0; i < count; i++) {
                FloatVector.fromArray(SHORT, source, from + i * step).intoArray(target, to + i * length);
            }
        } else {
            for (int i = 0; i < count; i++) System.arraycopy(source, from + i * step, target, to + i * length, length);
        }
    }

    /** The number of channels must be a multiple of the vector length. */
    static void scatter(SlidingWindow window, Matrix patches, int row, int position, Matrix images) {
        int top = window.top(position);
        int left = window.left(position);
        float[] source = patches.data();
        float[] target = images.data();
        int channels = images.columns();
        int right = Math.min(left + window.size, window.width);
        int run = images.stride() == channels ? right - Math.max(left, 0) : 1;
        for (int y = Math.max(top, 0); y < Math.min(top + window.size, window.height); y++) {
            for (int x = Math.max(left, 0); x < right; x += run) {
                int from = patches.index(row, ((y - top) * window.size + x - left) * channels);
                int to = images.index(window.pixel(position, y, x), 0);
                for (int i = 0; i < run * channels; i += LANES) {
                    FloatVector.fromArray(SPECIES, target, to + i)
                            .add(FloatVector.fromArray(SPECIES, source, from + i))
                            .intoArray(target, to + i);
                }
            }
        }
    }

    static void maxPool(SlidingWindow window, Matrix images, int position, Matrix maxima) {
        int top = window.top(position);
        int left = window.left(position);
        int corner = window.pixel(position, Math.max(top, 0), Math.max(left, 0));
        int lines = Math.min(top + window.size, window.height) - Math.max(top, 0);
        int pixels = Math.min(left + window.size, window.width) - Math.max(left, 0);
        for (int c = 0; c < maxima.columns(); c += LANES) {
            var largest = FloatVector.broadcast(SPECIES, Float.NEGATIVE_INFINITY);
            for (int y = 0; y < lines; y++) {
                for (int x = 0; x < pixels; x++) {
                    int at = images.index(corner + y * window.width + x, c);
                    largest = largest.max(FloatVector.fromArray(SPECIES, images.data(), at));
                }
            }
            largest.intoArray(maxima.data(), maxima.index(position, c));
        }
    }

    static void maxUnpool(
            SlidingWindow window,
            Matrix images,
            int position,
            Matrix maxima,
            Matrix maximaGradient,
            Matrix imageGradient) {
        int top = window.top(position);
        int left = window.left(position);
        int corner = window.pixel(position, Math.max(top, 0), Math.max(left, 0));
        int lines = Math.min(top + window.size, window.height) - Math.max(top, 0);
        int pixels = Math.min(left + window.size, window.width) - Math.max(left, 0);
        var zero = FloatVector.zero(SPECIES);
        for (int c = 0; c < maxima.columns(); c += LANES) {
            var largest = FloatVector.fromArray(SPECIES, maxima.data(), maxima.index(position, c));
            var remaining = FloatVector.fromArray(SPECIES, maximaGradient.data(), maximaGradient.index(position, c));
            for (int y = 0; y < lines; y++) {
                for (int x = 0; x < pixels; x++) {
                    int pixel = corner + y * window.width + x;
                    var isMaximum = FloatVector.fromArray(SPECIES, images.data(), images.index(pixel, c))
                            .eq(largest);
                    int at = imageGradient.index(pixel, c);
                    FloatVector.fromArray(SPECIES, imageGradient.data(), at)
                            .add(zero.blend(remaining, isMaximum))
                            .intoArray(imageGradient.data(), at);
                    // Only the first pixel that equals the maximum gets the gradient.
                    remaining = remaining.blend(zero, isMaximum);
                }
            }
        }
    }
}
