package dev.canter.policy.kernel;

import java.util.Arrays;

/** The twins of the vector image kernels in plain Java. They give the same bits. */
final class ScalarImageKernels implements ImageKernels {
    /** Rows summed apart before they join a total, which keeps the rounding error of a large image small. */
    static final int BLOCK = 64;

    @Override
    public void gather(Window window, Matrix images, int firstStop, Matrix patches) {
        ImageShapes.checkPatches(window, images, firstStop, patches);
        for (int row = 0; row < patches.rows(); row++) gatherPatch(window, images, firstStop + row, patches, row);
    }

    static void gatherPatch(Window window, Matrix images, int stop, Matrix patches, int row) {
        int top = window.top(stop);
        int left = window.left(stop);
        if (!window.isInside(top, left)) {
            Arrays.fill(patches.data(), patches.index(row, 0), patches.index(row, patches.columns()), 0);
        }
        int channels = images.columns();
        int right = Math.min(left + window.size, window.width);
        int run = images.stride() == channels ? right - Math.max(left, 0) : 1;
        for (int y = Math.max(top, 0); y < Math.min(top + window.size, window.height); y++) {
            for (int x = Math.max(left, 0); x < right; x += run) {
                int from = images.index(window.pixel(stop, y, x), 0);
                int to = patches.index(row, ((y - top) * window.size + x - left) * channels);
                System.arraycopy(images.data(), from, patches.data(), to, run * channels);
            }
        }
    }

    @Override
    public void scatter(Window window, Matrix patches, int firstStop, Matrix images) {
        ImageShapes.checkPatches(window, images, firstStop, patches);
        int channels = images.columns();
        for (int row = 0; row < patches.rows(); row++) {
            int stop = firstStop + row;
            int top = window.top(stop);
            int left = window.left(stop);
            for (int y = Math.max(top, 0); y < Math.min(top + window.size, window.height); y++) {
                for (int x = Math.max(left, 0); x < Math.min(left + window.size, window.width); x++) {
                    int from = patches.index(row, ((y - top) * window.size + x - left) * channels);
                    int to = images.index(window.pixel(stop, y, x), 0);
                    for (int c = 0; c < channels; c++) images.data()[to + c] += patches.data()[from + c];
                }
            }
        }
    }

    @Override
    public void maxPool(Window window, Matrix images, Matrix maxima) {
        ImageShapes.checkPooled(window, images, maxima);
        for (int stop = 0; stop < maxima.rows(); stop++) {
            for (int c = 0; c < maxima.columns(); c++) {
                maxima.set(stop, c, images.get(firstLargest(window, images, stop, c), c));
            }
        }
    }

    @Override
    public void maxUnpool(Window window, Matrix images, Matrix maxima, Matrix maximaGradient, Matrix imageGradient) {
        ImageShapes.checkPooled(window, images, maximaGradient);
        for (int stop = 0; stop < maxima.rows(); stop++) {
            for (int c = 0; c < maxima.columns(); c++) {
                int at = imageGradient.index(firstLargest(window, images, stop, c), c);
                imageGradient.data()[at] += maximaGradient.get(stop, c);
            }
        }
    }

    /** A NaN counts as the largest, so that pooling cannot hide one. */
    private static int firstLargest(Window window, Matrix images, int stop, int channel) {
        int top = window.top(stop);
        int left = window.left(stop);
        int best = window.pixel(stop, Math.max(top, 0), Math.max(left, 0));
        for (int y = Math.max(top, 0); y < Math.min(top + window.size, window.height); y++) {
            for (int x = Math.max(left, 0); x < Math.min(left + window.size, window.width); x++) {
                int pixel = window.pixel(stop, y, x);
                float value = images.get(pixel, channel);
                if (value > images.get(best, channel) || Float.isNaN(value)) best = pixel;
            }
        }
        return best;
    }

    @Override
    public void sum(Matrix values, int first, int count, float[] sums) {
        ImageShapes.checkRows(values, values, first, count);
        for (int c = 0; c < values.columns(); c++) {
            sums[c] = 0;
            for (int block = first; block < first + count; block += BLOCK) {
                float sum = 0;
                for (int row = block; row < Math.min(block + BLOCK, first + count); row++) sum += values.get(row, c);
                sums[c] += sum;
            }
        }
    }

    @Override
    public void sumProducts(
            Matrix a, float[] aCenters, Matrix b, float[] bCenters, int first, int count, float[] sums) {
        ImageShapes.checkRows(a, b, first, count);
        for (int c = 0; c < a.columns(); c++) {
            sums[c] = 0;
            for (int block = first; block < first + count; block += BLOCK) {
                float sum = 0;
                for (int row = block; row < Math.min(block + BLOCK, first + count); row++) {
                    sum += (a.get(row, c) - aCenters[c]) * (b.get(row, c) - bCenters[c]);
                }
                sums[c] += sum;
            }
        }
    }

    @Override
    public void scale(Matrix from, float[] scales, float[] shifts, int first, int count, Matrix to) {
        ImageShapes.checkRows(from, to, first, count);
        for (int row = first; row < first + count; row++) {
            for (int c = 0; c < to.columns(); c++) to.set(row, c, from.get(row, c) * scales[c] + shifts[c]);
        }
    }

    @Override
    public void addScaled(Matrix from, float[] scales, int first, int count, Matrix to) {
        ImageShapes.checkRows(from, to, first, count);
        for (int row = first; row < first + count; row++) {
            for (int c = 0; c < to.columns(); c++) to.set(row, c, from.get(row, c) * scales[c] + to.get(row, c));
        }
    }
}
