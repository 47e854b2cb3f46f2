package dev.canter.policy.kernel.image;

import dev.canter.policy.kernel.Matrix;
import java.util.Arrays;

/** The loops of {@link ImageKernels} in plain Java: the twins of {@link VectorWindows} and {@link VectorChannels}. */
final class ScalarImageKernels {
    private ScalarImageKernels() {}

    static void gather(SlidingWindow window, Matrix images, int position, Matrix patches, int row) {
        int top = window.top(position);
        int left = window.left(position);
        if (!window.isInside(top, left)) {
            Arrays.fill(patches.data(), patches.index(row, 0), patches.index(row, patches.columns()), 0);
        }
        int channels = images.columns();
        int right = Math.min(left + window.size, window.width);
        // With no padding between pixels, a whole line of the window is one copy.
        int run = images.stride() == channels ? right - Math.max(left, 0) : 1;
        for (int y = Math.max(top, 0); y < Math.min(top + window.size, window.height); y++) {
            for (int x = Math.max(left, 0); x < right; x += run) {
                int from = images.index(window.pixel(position, y, x), 0);
                int to = patches.index(row, ((y - top) * window.size + x - left) * channels);
                System.arraycopy(images.data(), from, patches.data(), to, run * channels);
            }
        }
    }

    static void scatter(SlidingWindow window, Matrix patches, int row, int position, Matrix images) {
        int channels = images.columns();
        int top = window.top(position);
        int left = window.left(position);
        for (int y = Math.max(top, 0); y < Math.min(top + window.size, window.height); y++) {
            for (int x = Math.max(left, 0); x < Math.min(left + window.size, window.width); x++) {
                int from = patches.index(row, ((y - top) * window.size + x - left) * channels);
                int to = images.index(window.pixel(position, y, x), 0);
                for (int c = 0; c < channels; c++) images.data()[to + c] += patches.data()[from + c];
            }
        }
    }

    static void maxPool(SlidingWindow window, Matrix images, int position, Matrix maxima) {
        for (int c = 0; c < maxima.columns(); c++) {
            maxima.set(position, c, images.get(firstLargest(window, images, position, c), c));
        }
    }

    static void maxUnpool(
            SlidingWindow window, Matrix images, int position, Matrix maximaGradient, Matrix imageGradient) {
        for (int c = 0; c < images.columns(); c++) {
            int at = imageGradient.index(firstLargest(window, images, position, c), c);
            imageGradient.data()[at] += maximaGradient.get(position, c);
        }
    }

    /** The first pixel under the window with the largest value. A NaN counts as largest, so pooling cannot hide it. */
    private static int firstLargest(SlidingWindow window, Matrix images, int position, int channel) {
        int top = window.top(position);
        int left = window.left(position);
        int best = window.pixel(position, Math.max(top, 0), Math.max(left, 0));
        for (int y = Math.max(top, 0); y < Math.min(top + window.size, window.height); y++) {
            for (int x = Math.max(left, 0); x < Math.min(left + window.size, window.width); x++) {
                int pixel = window.pixel(position, y, x);
                float value = images.get(pixel, channel);
                if (value > images.get(best, channel) || Float.isNaN(value)) best = pixel;
            }
        }
        return best;
    }

    static void addSums(Matrix values, int first, int end, float[] sums) {
        for (int c = 0; c < values.columns(); c++) {
            float sum = 0;
            for (int row = first; row < end; row++) sum += values.get(row, c);
            sums[c] += sum;
        }
    }

    static void addProducts(Matrix a, float[] aCenters, Matrix b, float[] bCenters, int first, int end, float[] sums) {
        for (int c = 0; c < a.columns(); c++) {
            float sum = 0;
            for (int row = first; row < end; row++) {
                sum += (a.get(row, c) - aCenters[c]) * (b.get(row, c) - bCenters[c]);
            }
            sums[c] += sum;
        }
    }

    static void scale(
            Matrix from, float[] scales, float[] shifts, int shiftAt, int shiftStep, int first, int end, Matrix to) {
        for (int row = first, shift = shiftAt; row < end; row++, shift += shiftStep) {
            for (int c = 0; c < to.columns(); c++) to.set(row, c, from.get(row, c) * scales[c] + shifts[shift + c]);
        }
    }
}
