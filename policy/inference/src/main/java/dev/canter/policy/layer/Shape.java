package dev.canter.policy.layer;

import dev.canter.policy.kernel.Matrix;
import java.util.List;

/**
 * The shape of one sample between two layers: an image, or a vector, which is an image of one pixel. In a batch, a
 * sample takes one matrix row for each position (pixel), and the row holds that position's channels.
 */
public record Shape(int height, int width, int channels) {
    public static Shape vector(int size) {
        return new Shape(1, 1, size);
    }

    public int positions() {
        return height * width;
    }

    /** The floats that a sample takes in a batch, padding included. */
    public long floats() {
        return Matrix.floats(positions(), channels);
    }

    /** A matrix for a batch of this many samples. */
    public Matrix allocate(int samples) {
        return Matrix.allocate(Math.multiplyExact(samples, positions()), channels);
    }

    @Override
    public String toString() {
        return positions() == 1
                ? "[" + channels + "]"
                : List.of(height, width, channels).toString();
    }
}
