package dev.canter.policy.vision;

import dev.canter.policy.kernel.Matrix;
import dev.canter.policy.layer.Shape;

/** How image layers lay out their buffers. */
final class Images {
    private Images() {}

    /** A batch that no product writes to. With few channels it is packed, as padding would be most of it. */
    static Matrix allocate(Shape shape, int samples) {
        return isPacked(shape)
                ? Matrix.allocatePacked(Math.multiplyExact(samples, shape.positions()), shape.channels())
                : shape.allocate(samples);
    }

    /** The floats of a sample in such a batch. */
    static long floats(Shape shape) {
        return isPacked(shape) ? (long) shape.positions() * shape.channels() : shape.floats();
    }

    /** The floats of a sample's gradient. An image of few channels is taken for an observation, which has none. */
    static long gradientFloats(Shape shape) {
        return isPacked(shape) ? 0 : shape.floats();
    }

    /** An array with a value for each channel, as the kernels take it. */
    static float[] perChannel(Shape shape) {
        return new float[(int) Matrix.floats(1, shape.channels())];
    }

    private static boolean isPacked(Shape shape) {
        return shape.positions() > 1 && shape.channels() < Matrix.PADDING;
    }
}
