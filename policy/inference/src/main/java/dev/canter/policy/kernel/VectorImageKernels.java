package dev.canter.policy.kernel;

import java.util.Arrays;

/** The image kernels on the Vector API. Lanes span channels, so rows that are not padded go to the scalar twins. */
final class VectorImageKernels implements ImageKernels {
    private final ImageKernels scalar = new ScalarImageKernels();

    @Override
    public void gather(Window window, Matrix images, int firstStop, Matrix patches) {
        ImageShapes.checkPatches(window, images, firstStop, patches);
        for (int row = 0; row < patches.rows(); row++) {
            if (!VectorWindows.gather(window, images, firstStop + row, patches, row)) {
                ScalarImageKernels.gatherPatch(window, images, firstStop + row, patches, row);
            }
        }
    }

    @Override
    public void scatter(Window window, Matrix patches, int firstStop, Matrix images) {
        if (images.columns() % Lanes.COUNT != 0) {
            scalar.scatter(window, patches, firstStop, images);
            return;
        }
        ImageShapes.checkPatches(window, images, firstStop, patches);
        for (int row = 0; row < patches.rows(); row++) {
            VectorWindows.scatter(window, patches, row, firstStop + row, images);
        }
    }

    @Override
    public void maxPool(Window window, Matrix images, Matrix maxima) {
        if (!arePadded(images, maxima)) {
            scalar.maxPool(window, images, maxima);
            return;
        }
        ImageShapes.checkPooled(window, images, maxima);
        for (int stop = 0; stop < maxima.rows(); stop++) VectorWindows.maxPool(window, images, stop, maxima);
    }

    @Override
    public void maxUnpool(Window window, Matrix images, Matrix maxima, Matrix maximaGradient, Matrix imageGradient) {
        if (!arePadded(images, maxima) || !arePadded(maximaGradient, imageGradient)) {
            scalar.maxUnpool(window, images, maxima, maximaGradient, imageGradient);
            return;
        }
        ImageShapes.checkPooled(window, images, maxima);
        ImageShapes.checkRows(maxima, maximaGradient, 0, maxima.rows());
        ImageShapes.checkRows(images, imageGradient, 0, images.rows());
        for (int stop = 0; stop < maxima.rows(); stop++) {
            VectorWindows.maxUnpool(window, images, stop, maxima, maximaGradient, imageGradient);
        }
    }

    @Override
    public void sum(Matrix values, int first, int count, float[] sums) {
        if (!arePadded(values, values)) {
            scalar.sum(values, first, count, sums);
            return;
        }
        ImageShapes.checkRows(values, values, first, count);
        ImageShapes.checkChannels(values, sums);
        Arrays.fill(sums, 0);
        for (int block = first; block < first + count; block += ScalarImageKernels.BLOCK) {
            VectorChannels.addSums(values, block, Math.min(block + ScalarImageKernels.BLOCK, first + count), sums);
        }
    }

    @Override
    public void sumProducts(
            Matrix a, float[] aCenters, Matrix b, float[] bCenters, int first, int count, float[] sums) {
        if (!arePadded(a, b)) {
            scalar.sumProducts(a, aCenters, b, bCenters, first, count, sums);
            return;
        }
        ImageShapes.checkRows(a, b, first, count);
        ImageShapes.checkChannels(a, aCenters);
        ImageShapes.checkChannels(a, bCenters);
        ImageShapes.checkChannels(a, sums);
        Arrays.fill(sums, 0);
        for (int block = first; block < first + count; block += ScalarImageKernels.BLOCK) {
            int end = Math.min(block + ScalarImageKernels.BLOCK, first + count);
            VectorChannels.addProducts(a, aCenters, b, bCenters, block, end, sums);
        }
    }

    @Override
    public void scale(Matrix from, float[] scales, float[] shifts, int first, int count, Matrix to) {
        if (!arePadded(from, to)) {
            scalar.scale(from, scales, shifts, first, count, to);
            return;
        }
        ImageShapes.checkRows(from, to, first, count);
        ImageShapes.checkChannels(to, scales);
        ImageShapes.checkChannels(to, shifts);
        VectorChannels.scale(from, scales, shifts, 0, 0, first, first + count, to);
    }

    @Override
    public void addScaled(Matrix from, float[] scales, int first, int count, Matrix to) {
        if (!arePadded(from, to)) {
            scalar.addScaled(from, scales, first, count, to);
            return;
        }
        ImageShapes.checkRows(from, to, first, count);
        ImageShapes.checkChannels(to, scales);
        VectorChannels.scale(from, scales, to.data(), to.index(first, 0), to.stride(), first, first + count, to);
    }

    private static boolean arePadded(Matrix a, Matrix b) {
        return a.stride() % Matrix.PADDING == 0 && b.stride() % Matrix.PADDING == 0;
    }
}
