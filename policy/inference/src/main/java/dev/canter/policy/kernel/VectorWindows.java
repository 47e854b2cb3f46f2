package dev.canter.policy.kernel;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorSpecies;

/** The work at one stop of a window. */
final class VectorWindows {
    private static final VectorSpecies<Float> SPECIES = Lanes.SPECIES;
    private static final int LANES = Lanes.COUNT;

    private static final VectorSpecies<Float> SHORT = LANES > 8 ? FloatVector.SPECIES_256 : SPECIES;

    private VectorWindows() {}

    /**
     * Copies whole vectors, as a call of {@code arraycopy} costs more than a short run does. What a copy writes past
     * its run, the next one replaces.
     *
     * @return false, with nothing done, at the border of an image or the end of an array
     */
    static boolean gather(Window window, Matrix images, int stop, Matrix patches, int row) {
        int top = window.top(stop);
        int left = window.left(stop);
        float[] source = images.data();
        float[] target = patches.data();
        int size = window.size;
        int stride = images.stride();
        int lineStep = window.width * stride;
        int line = images.index(window.pixel(stop, top, left), 0);
        int to = patches.index(row, 0);
        if (!window.isInside(top, left)
                || line + (size - 1) * lineStep + size * stride > source.length - LANES
                || to + patches.columns() > target.length - LANES) {
            return false;
        }
        boolean contiguous = stride == images.columns();
        if (contiguous) {
            copyLines(source, line, lineStep, target, to, size * stride, size);
            return true;
        }
        for (int y = 0; y < size; y++, line += lineStep, to += size * images.columns()) {
            copyLines(source, line, stride, target, to, images.columns(), size);
        }
        return true;
    }

    /** Joins {@code count} runs that lie {@code step} apart. */
    private static void copyLines(float[] source, int from, int step, float[] target, int to, int length, int count) {
        if (length <= SHORT.length()) {
            for (int i = 0; i < count; i++) {
                FloatVector.fromArray(SHORT, source, from + i * step).intoArray(target, to + i * length);
            }
        } else {
            for (int i = 0; i < count; i++) System.arraycopy(source, from + i * step, target, to + i * length, length);
        }
    }

    /** For channels that fill whole vectors. */
    static void scatter(Window window, Matrix patches, int row, int stop, Matrix images) {
        int top = window.top(stop);
        int left = window.left(stop);
        float[] source = patches.data();
        float[] target = images.data();
        int channels = images.columns();
        int right = Math.min(left + window.size, window.width);
        int run = images.stride() == channels ? right - Math.max(left, 0) : 1;
        for (int y = Math.max(top, 0); y < Math.min(top + window.size, window.height); y++) {
            for (int x = Math.max(left, 0); x < right; x += run) {
                int from = patches.index(row, ((y - top) * window.size + x - left) * channels);
                int to = images.index(window.pixel(stop, y, x), 0);
                for (int i = 0; i < run * channels; i += LANES) {
                    FloatVector.fromArray(SPECIES, target, to + i)
                            .add(FloatVector.fromArray(SPECIES, source, from + i))
                            .intoArray(target, to + i);
                }
            }
        }
    }

    static void maxPool(Window window, Matrix images, int stop, Matrix maxima) {
        int top = window.top(stop);
        int left = window.left(stop);
        int corner = window.pixel(stop, Math.max(top, 0), Math.max(left, 0));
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
            largest.intoArray(maxima.data(), maxima.index(stop, c));
        }
    }

    static void maxUnpool(
            Window window, Matrix images, int stop, Matrix maxima, Matrix maximaGradient, Matrix imageGradient) {
        int top = window.top(stop);
        int left = window.left(stop);
        int corner = window.pixel(stop, Math.max(top, 0), Math.max(left, 0));
        int lines = Math.min(top + window.size, window.height) - Math.max(top, 0);
        int pixels = Math.min(left + window.size, window.width) - Math.max(left, 0);
        var zero = FloatVector.zero(SPECIES);
        for (int c = 0; c < maxima.columns(); c += LANES) {
            var largest = FloatVector.fromArray(SPECIES, maxima.data(), maxima.index(stop, c));
            var unclaimed = FloatVector.fromArray(SPECIES, maximaGradient.data(), maximaGradient.index(stop, c));
            for (int y = 0; y < lines; y++) {
                for (int x = 0; x < pixels; x++) {
                    int pixel = corner + y * window.width + x;
                    var reached = FloatVector.fromArray(SPECIES, images.data(), images.index(pixel, c))
                            .eq(largest);
                    int at = imageGradient.index(pixel, c);
                    FloatVector.fromArray(SPECIES, imageGradient.data(), at)
                            .add(zero.blend(unclaimed, reached))
                            .intoArray(imageGradient.data(), at);
                    unclaimed = unclaimed.blend(zero, reached);
                }
            }
        }
    }
}
