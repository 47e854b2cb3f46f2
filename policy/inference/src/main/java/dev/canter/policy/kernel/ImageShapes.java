package dev.canter.policy.kernel;

import java.util.Objects;

/** Checks the operands of image kernels, as {@link Shapes} does for the others. */
final class ImageShapes {
    private ImageShapes() {}

    static void checkPatches(Window window, Matrix images, int firstStop, Matrix patches) {
        checkStops(window, images, firstStop, patches.rows());
        if (patches.columns() != window.size * window.size * images.columns()) {
            throw new IllegalArgumentException("a window of " + window.size + " over " + images.columns()
                    + " channels does not fill a patch of " + patches.columns());
        }
    }

    static void checkPooled(Window window, Matrix images, Matrix pooled) {
        checkStops(window, images, 0, pooled.rows());
        Shapes.checkWidths(images, pooled);
    }

    static void checkRows(Matrix a, Matrix b, int first, int count) {
        Shapes.checkWidths(a, b);
        Objects.checkFromIndexSize(first, count, Math.min(a.rows(), b.rows()));
    }

    static void checkChannels(Matrix values, float[] perChannel) {
        Objects.checkFromIndexSize(0, Math.toIntExact(Matrix.floats(1, values.columns())), perChannel.length);
    }

    private static void checkStops(Window window, Matrix images, int first, int count) {
        Objects.checkFromIndexSize(first, count, images.rows() / (window.height * window.width) * window.positions());
    }
}
