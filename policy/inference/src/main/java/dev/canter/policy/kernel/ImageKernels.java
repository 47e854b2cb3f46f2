package dev.canter.policy.kernel;

/**
 * The operations on images that are not products, with the promises of {@link Kernels}. A batch has a row for each
 * pixel, and may be {@linkplain Matrix#allocatePacked packed}. An array with a value for each channel is as long as a
 * padded row.
 *
 * @hidden
 */
public sealed interface ImageKernels permits ScalarImageKernels, VectorImageKernels {
    /** The image kernels of the same kind, vector or scalar. */
    static ImageKernels of(Kernels kernels) {
        return kernels instanceof ScalarKernels ? new ScalarImageKernels() : new VectorImageKernels();
    }

    /**
     * Fills each row of {@code patches} with the pixels under the window, for the stops from {@code firstStop} on. May
     * overwrite the row after the last, if its array has one.
     */
    void gather(Window window, Matrix images, int firstStop, Matrix patches);

    /** Adds each row of {@code patches} to the pixels that {@link #gather} would fill it from. */
    void scatter(Window window, Matrix patches, int firstStop, Matrix images);

    /** The largest value of each channel at every stop. */
    void maxPool(Window window, Matrix images, Matrix maxima);

    /** Adds the gradient of each maximum to that of the first pixel that reached it. */
    void maxUnpool(Window window, Matrix images, Matrix maxima, Matrix maximaGradient, Matrix imageGradient);

    /** For each channel, the sum over {@code count} rows. */
    void sum(Matrix values, int first, int count, float[] sums);

    /** For each channel, the sum of {@code (a - aCenters) (b - bCenters)} over {@code count} rows. */
    void sumProducts(Matrix a, float[] aCenters, Matrix b, float[] bCenters, int first, int count, float[] sums);

    /** {@code to = from scales + shifts} in {@code count} rows. The matrices may be the same. */
    void scale(Matrix from, float[] scales, float[] shifts, int first, int count, Matrix to);

    /** {@code to += from scales} in {@code count} rows. */
    void addScaled(Matrix from, float[] scales, int first, int count, Matrix to);
}
