package dev.canter.policy.vision;

import dev.canter.policy.kernel.Matrix;
import dev.canter.policy.layer.Gradients;
import dev.canter.policy.layer.Layer;
import dev.canter.policy.layer.LayerContext;
import dev.canter.policy.layer.Shape;

/** Makes each pixel the mean of a box of the input. Average pools, resizing and crops differ only in their boxes. */
final class BoxMeanLayer implements Layer {
    private final Shape in;
    private final Spans down;
    private final Spans across;
    private final Matrix output;
    private final Matrix inputGradient;
    private final boolean propagates;
    private final float[] line;

    BoxMeanLayer(Spans down, Spans across, LayerContext context) {
        this.down = down;
        this.across = across;
        in = context.input();
        output = Images.allocate(new Shape(down.count(), across.count(), in.channels()), context.samples());
        inputGradient = context.allocateInputGradient();
        propagates = context.propagates();
        line = new float[Math.toIntExact(Matrix.floats(in.width(), in.channels()))];
    }

    @Override
    public Matrix forward(Matrix input) {
        int samples = input.rows() / in.positions();
        output.resize(samples * down.count() * across.count());
        for (int sample = 0; sample < samples; sample++) {
            for (int y = 0; y < down.count(); y++) {
                sumLines(input, sample * in.height() + down.starts[y], down.length(y));
                averageAlong(input.stride(), down.length(y), (sample * down.count() + y) * across.count());
            }
        }
        return output;
    }

    /** Whole lines are added first, as that is one long loop however few the channels are. */
    private void sumLines(Matrix input, int firstLine, int count) {
        float[] values = input.data();
        int length = in.width() * input.stride();
        int from = input.index(firstLine * in.width(), 0);
        System.arraycopy(values, from, line, 0, length);
        for (int y = 1; y < count; y++) {
            from += length;
            for (int i = 0; i < length; i++) line[i] += values[from + i];
        }
    }

    private void averageAlong(int stride, int lines, int firstRow) {
        for (int x = 0; x < across.count(); x++) {
            int start = across.starts[x] * stride;
            int end = across.ends[x] * stride;
            float area = (float) lines * (float) across.length(x);
            for (int c = 0; c < in.channels(); c++) {
                float sum = 0;
                for (int at = start; at < end; at += stride) sum += line[at + c];
                output.set(firstRow + x, c, sum / area);
            }
        }
    }

    @Override
    public Matrix backward(Matrix outputGradient, Gradients gradients) {
        if (!propagates) return inputGradient;
        int positions = down.count() * across.count();
        inputGradient.resize(output.rows() / positions * in.positions()).clear();
        for (int row = 0; row < output.rows(); row++) {
            spread(outputGradient, row, row / positions, row % positions / across.count(), row % across.count());
        }
        return inputGradient;
    }

    private void spread(Matrix outputGradient, int row, int sample, int boxY, int boxX) {
        float share = 1 / ((float) down.length(boxY) * (float) across.length(boxX));
        float[] values = inputGradient.data();
        for (int y = down.starts[boxY]; y < down.ends[boxY]; y++) {
            for (int x = across.starts[boxX]; x < across.ends[boxX]; x++) {
                int to = inputGradient.index((sample * in.height() + y) * in.width() + x, 0);
                for (int c = 0; c < in.channels(); c++) values[to + c] += share * outputGradient.get(row, c);
            }
        }
    }
}
