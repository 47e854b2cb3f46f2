package dev.canter.policy.vision;

import dev.canter.policy.kernel.Matrix;
import dev.canter.policy.layer.LayerSpec;
import dev.canter.policy.layer.Shape;

/** Allocates the buffers of image layers, and counts their sizes for {@link LayerSpec#workspace}. */
final class ImageBuffers {
    private ImageBuffers() {}

    /** A batch that no matrix product writes to. With few channels it is packed, or padding would be most of it. */
    static Matrix allocate(Shape shape, int samples) {
        return isPacked(shape)
                ? Matrix.allocatePacked(Math.multiplyExact(samples, shape.positions()), shape.channels())
                : shape.allocate(samples);
    }

    /** The floats of one sample in a batch from {@link #allocate}. */
    static long floats(Shape shape) {
        return isPacked(shape) ? (long) shape.positions() * shape.channels() : shape.floats();
    }

    /**
     * The floats of one sample's gradient. An image with few channels is assumed to be an observation, which needs
     * none.
     */
    static long gradientFloats(Shape shape) {
        return isPacked(shape) ? 0 : shape.floats();
    }

    /** The workspace of a layer that keeps only its input's gradient and an output from {@link #allocate}. */
    static long workspace(Shape input, Shape output) {
        return gradientFloats(input) + floats(output);
    }

    /** An array with a value for each channel, padded as the image kernels need. */
    static float[] perChannel(Shape shape) {
        return new float[(int) Matrix.floats(1, shape.channels())];
    }

    private static boolean isPacked(Shape shape) {
        return shape.positions() > 1 && shape.channels() < Matrix.PADDING;
    }
}
