package dev.canter.policy.kernel.image;

import dev.canter.policy.kernel.Matrix;
import dev.canter.policy.kernel.Operand;
import java.util.Arrays;

/**
 * Presents the pixels under a window as the rows of an {@link Operand}, without copying them. It works only for a
 * window without padding; otherwise {@link ImageKernels#gather} must copy the same patches.
 */
public final class PatchView {
    private final SlidingWindow window;
    private final int channels;
    private final int[] rowOffsets;
    private final int[] columnOffsets;
    private final Operand operand;

    /** For each position in one image, the window's top left pixel. */
    private final int[] corners;

    /** The stride of the images for which {@link #columnOffsets} were computed. */
    private int stride;

    public PatchView(SlidingWindow window, int channels, int maxPositions) {
        this.window = window;
        this.channels = channels;
        rowOffsets = new int[maxPositions];
        columnOffsets = new int[window.size * window.size * channels];
        operand = new Operand(rowOffsets, columnOffsets);
        corners = new int[window.positionsPerImage()];
        Arrays.setAll(corners, position -> window.pixel(position, window.top(position), window.left(position)));
    }

    /** The patches at {@code count} positions. The result is reused by the next call. */
    public Operand of(Matrix images, int firstPosition, int count) {
        if (images.stride() != stride) computeColumnOffsets(images.stride());
        // Advancing the image and the corner step by step avoids a division for each position.
        int imageStart = window.pixel(firstPosition, 0, 0) * stride;
        int corner = firstPosition % corners.length;
        for (int i = 0; i < count; i++) {
            rowOffsets[i] = imageStart + corners[corner] * stride;
            if (++corner == corners.length) {
                corner = 0;
                imageStart += window.height * window.width * stride;
            }
        }
        return operand.wrap(images.data(), images.start(), count, columnOffsets.length);
    }

    private void computeColumnOffsets(int imageStride) {
        stride = imageStride;
        Arrays.setAll(columnOffsets, column -> {
            int pixel = column / channels;
            return (pixel / window.size * window.width + pixel % window.size) * stride + column % channels;
        });
    }
}
