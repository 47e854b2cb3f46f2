package dev.canter.policy.kernel.image;

import dev.canter.policy.kernel.Kernels;
import dev.canter.policy.kernel.Matrix;
import dev.canter.policy.kernel.internal.KernelChoice;
import dev.canter.policy.kernel.internal.Simd;
import java.util.Arrays;
import java.util.Objects;

/**
 * The operations on images other than matrix products. Each checks its operands, and then runs a vector loop or its
 * scalar twin, which give the same bits. Lanes span the channels of a pixel, so most vector loops need padded rows, and
 * {@linkplain Matrix#allocatePacked packed} images take the scalar ones.
 *
 * <p>An array with a value for each channel must be as long as a padded row.
 */
public final class ImageKernels {
    /** Rows are summed in blocks of this many, which keeps the rounding error of a large image small. */
    private static final int SUM_BLOCK = 64;

    private final boolean vectorized;

    /** Uses vector loops if {@code kernels} do. */
    public ImageKernels(Kernels kernels) {
        vectorized = KernelChoice.REASON_FOR_SCALAR.isEmpty() && kernels.equals(Kernels.best());
    }

    /**
     * Fills each row of {@code patches} with the pixels under the window at one position ("im2col"). May overwrite the
     * start of the row after the last one in use.
     */
    public void gather(SlidingWindow window, Matrix images, int firstPosition, Matrix patches) {
        checkPatches(window, images, firstPosition, patches);
        for (int row = 0; row < patches.rows(); row++) {
            boolean copied = vectorized && VectorWindows.tryGather(window, images, firstPosition + row, patches, row);
            if (!copied) ScalarImageKernels.gather(window, images, firstPosition + row, patches, row);
        }
    }

    /** The gradient of {@link #gather}: adds each row of {@code patches} to the pixels that it was filled from. */
    public void scatter(SlidingWindow window, Matrix patches, int firstPosition, Matrix images) {
        checkPatches(window, images, firstPosition, patches);
        boolean wholeVectors = vectorized && images.columns() % Simd.LANES == 0;
        for (int row = 0; row < patches.rows(); row++) {
            if (wholeVectors) VectorWindows.scatter(window, patches, row, firstPosition + row, images);
            else ScalarImageKernels.scatter(window, patches, row, firstPosition + row, images);
        }
    }

    /** Finds the largest value of each channel at every position of the window. */
    public void maxPool(SlidingWindow window, Matrix images, Matrix maxima) {
        checkPooled(window, images, maxima);
        for (int position = 0; position < maxima.rows(); position++) {
            if (canVectorize(images, maxima)) VectorWindows.maxPool(window, images, position, maxima);
            else ScalarImageKernels.maxPool(window, images, position, maxima);
        }
    }

    /** The gradient of {@link #maxPool}: adds the gradient of each maximum to the first pixel that has its value. */
    public void maxUnpool(
            SlidingWindow window, Matrix images, Matrix maxima, Matrix maximaGradient, Matrix imageGradient) {
        checkPooled(window, images, maxima);
        checkRows(maxima, maximaGradient, 0, maxima.rows());
        checkRows(images, imageGradient, 0, images.rows());
        boolean vectors = canVectorize(images, maxima) && canVectorize(maximaGradient, imageGradient);
        for (int position = 0; position < maxima.rows(); position++) {
            if (vectors) VectorWindows.maxUnpool(window, images, position, maxima, maximaGradient, imageGradient);
            else ScalarImageKernels.maxUnpool(window, images, position, maximaGradient, imageGradient);
        }
    }

    /** For each channel, the sum over {@code count} rows. */
    public void sum(Matrix values, int first, int count, float[] sums) {
        checkRows(values, values, first, count);
        checkChannels(values, sums.length);
        Arrays.fill(sums, 0);
        for (int block = first; block < first + count; block += SUM_BLOCK) {
            int end = Math.min(block + SUM_BLOCK, first + count);
            if (canVectorize(values, values)) VectorChannels.addSums(values, block, end, sums);
            else ScalarImageKernels.addSums(values, block, end, sums);
        }
    }

    /** For each channel, the sum of {@code (a - aCenters) * (b - bCenters)} over {@code count} rows. */
    public void sumProducts(
            Matrix a, float[] aCenters, Matrix b, float[] bCenters, int first, int count, float[] sums) {
        checkRows(a, b, first, count);
        checkChannels(a, Math.min(sums.length, Math.min(aCenters.length, bCenters.length)));
        Arrays.fill(sums, 0);
        for (int block = first; block < first + count; block += SUM_BLOCK) {
            int end = Math.min(block + SUM_BLOCK, first + count);
            if (canVectorize(a, b)) VectorChannels.addProducts(a, aCenters, b, bCenters, block, end, sums);
            else ScalarImageKernels.addProducts(a, aCenters, b, bCenters, block, end, sums);
        }
    }

    /** {@code to = from * scales + shifts} in {@code count} rows. The matrices may be the same. */
    public void scale(Matrix from, float[] scales, float[] shifts, int first, int count, Matrix to) {
        checkChannels(to, shifts.length);
        scale(from, scales, shifts, 0, 0, first, count, to);
    }

    /** {@code to += from * scales} in {@code count} rows. */
    public void addScaled(Matrix from, float[] scales, int first, int count, Matrix to) {
        scale(from, scales, to.data(), to.index(first, 0), to.stride(), first, count, to);
    }

    /** The shifts of the first row start at the index {@code at}, and those of each next row {@code step} later. */
    private void scale(Matrix from, float[] scales, float[] shifts, int at, int step, int first, int count, Matrix to) {
        checkRows(from, to, first, count);
        checkChannels(to, scales.length);
        if (canVectorize(from, to)) VectorChannels.scale(from, scales, shifts, at, step, first, first + count, to);
        else ScalarImageKernels.scale(from, scales, shifts, at, step, first, first + count, to);
    }

    private boolean canVectorize(Matrix a, Matrix b) {
        return vectorized && a.stride() % Matrix.PADDING == 0 && b.stride() % Matrix.PADDING == 0;
    }

    private static void checkPatches(SlidingWindow window, Matrix images, int firstPosition, Matrix patches) {
        Objects.checkFromIndexSize(firstPosition, patches.rows(), window.positionsIn(images));
        if (patches.columns() != window.size * window.size * images.columns()) {
            throw new IllegalArgumentException("a window of " + window.size + " over " + images.columns()
                    + " channels does not fill a patch of " + patches.columns());
        }
    }

    private static void checkPooled(SlidingWindow window, Matrix images, Matrix pooled) {
        Objects.checkFromIndexSize(0, pooled.rows(), window.positionsIn(images));
        checkRows(images, pooled, 0, 0);
    }

    private static void checkRows(Matrix a, Matrix b, int first, int count) {
        if (a.columns() != b.columns()) {
            throw new IllegalArgumentException(
                    "images of " + a.columns() + " and " + b.columns() + " channels do not fit");
        }
        Objects.checkFromIndexSize(first, count, Math.min(a.rows(), b.rows()));
    }

    private static void checkChannels(Matrix values, int arrayLength) {
        Objects.checkFromIndexSize(0, Matrix.padded(values.columns()), arrayLength);
    }
}
