package dev.canter.policy.kernel;

import java.util.Arrays;

/**
 * The pixels under a window that never leaves its image, as the rows of an {@link Operand}, with nothing copied.
 *
 * @hidden
 */
public final class Patches {
    private final Window window;
    private final int channels;
    private final Operand operand;

    /** The first pixel of each stop in one image. */
    private final int[] corners;

    private int stride;

    /** For up to so many stops at a time. */
    public Patches(Window window, int channels, int stops) {
        this.window = window;
        this.channels = channels;
        operand = new Operand(new int[stops], new int[window.size * window.size * channels]);
        corners = new int[window.positions()];
        Arrays.setAll(corners, stop -> window.pixel(stop, window.top(stop), window.left(stop)));
    }

    /** What {@link ImageKernels#gather} would copy; it holds until the next call. */
    public Operand of(Matrix images, int firstStop, int count) {
        if (images.stride() != stride) layOutTaps(images.stride());
        // Counting along spares each stop a division.
        int imageStart = window.pixel(firstStop, 0, 0) * stride;
        int position = firstStop % corners.length;
        for (int i = 0; i < count; i++) {
            operand.rowOffsets[i] = imageStart + corners[position] * stride;
            if (++position == corners.length) {
                position = 0;
                imageStart += window.height * window.width * stride;
            }
        }
        return operand.show(images.data(), images.start(), count, operand.columnOffsets.length);
    }

    private void layOutTaps(int pixelStride) {
        stride = pixelStride;
        Arrays.setAll(operand.columnOffsets, column -> {
            int tap = column / channels;
            return (tap / window.size * window.width + tap % window.size) * stride + column % channels;
        });
    }
}
