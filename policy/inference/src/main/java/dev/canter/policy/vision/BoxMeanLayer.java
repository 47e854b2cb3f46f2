package dev.canter.policy.vision;

import dev.canter.policy.kernel.Matrix;
import dev.canter.policy.layer.Gradients;
import dev.canter.policy.layer.Layer;
import dev.canter.policy.layer.LayerContext;
import dev.canter.policy.layer.Shape;

/**
 * Makes each output pixel the mean of a rectangle of input pixels. It runs {@link AveragePool}, {@link Resize} and
 * {@link Crop}, which differ only in their rectangles.
 */
final class BoxMeanLayer implements Layer {
    private final Shape in;
    private final PixelRanges vertical;
    private final PixelRanges horizontal;
    private final Matrix output;
    private final Matrix inputGradient;
    private final boolean propagates;
    private final float[] lineSums;

    BoxMeanLayer(PixelRanges vertical, PixelRanges horizontal, LayerContext context) {
        this.vertical = vertical;
        this.horizontal = horizontal;
        in = context.input();
        output = ImageBuffers.allocate(
                new Shape(vertical.count(), horizontal.count(), in.channels()), context.samples());
        inputGradient = context.allocateInputGradient();
        propagates = context.propagates();
        lineSums = new float[Math.toIntExact(Matrix.floats(in.width(), in.channels()))];
    }

    @Override
    public Matrix forward(Matrix input) {
        int samples = input.rows() / in.positions();
        output.resize(samples * vertical.count() * horizontal.count());
        for (int sample = 0; sample < samples; sample++) {
            for (int y = 0; y < vertical.count(); y++) {
                sumLines(input, sample * in.height() + vertical.starts[y], vertical.length(y));
                averageAlongLine(
                        input.stride(), vertical.length(y), (sample * vertical.count() + y) * horizontal.count());
            }
        }
        return output;
    }

    /** Adds up whole lines of the image first, because that is one long loop however few the channels are. */
    private void sumLines(Matrix input, int firstLine, int count) {
        float[] values = input.data();
        int length = in.width() * input.stride();
        int from = input.index(firstLine * in.width(), 0);
        System.arraycopy(values, from, lineSums, 0, length);
        for (int y = 1; y < count; y++) {
            from += length;
            for (int i = 0; i < length; i++) lineSums[i] += values[from + i];
        }
    }

    private void averageAlongLine(int stride, int lines, int firstRow) {
        for (int x = 0; x < horizontal.count(); x++) {
            int start = horizontal.starts[x] * stride;
            int end = horizontal.ends[x] * stride;
            float area = (float) lines * (float) horizontal.length(x);
            for (int c = 0; c < in.channels(); c++) {
                float sum = 0;
                for (int at = start; at < end; at += stride) sum += lineSums[at + c];
                output.set(firstRow + x, c, sum / area);
            }
        }
    }

    @Override
    public Matrix backward(Matrix outputGradient, Gradients gradients) {
        if (!propagates) return inputGradient;
        int positions = vertical.count() * horizontal.count();
        inputGradient.resize(output.rows() / positions * in.positions()).clear();
        for (int row = 0; row < output.rows(); row++) {
            int boxY = row % positions / horizontal.count();
            spreadOverBox(outputGradient, row, row / positions, boxY, row % horizontal.count());
        }
        return inputGradient;
    }

    private void spreadOverBox(Matrix outputGradient, int row, int sample, int boxY, int boxX) {
        float share = 1 / ((float) vertical.length(boxY) * (float) horizontal.length(boxX));
        float[] values = inputGradient.data();
        for (int y = vertical.starts[boxY]; y < vertical.ends[boxY]; y++) {
            for (int x = horizontal.starts[boxX]; x < horizontal.ends[boxX]; x++) {
                int to = inputGradient.index((sample * in.height() + y) * in.width() + x, 0);
                for (int c = 0; c < in.channels(); c++) values[to + c] += share * outputGradient.get(row, c);
            }
        }
    }
}
