package dev.canter.policy.layer;

import dev.canter.common.BadInputException;
import dev.canter.policy.kernel.Matrix;

/** Runs an {@link Embedding}. */
final class EmbeddingLayer implements Layer {
    private final Embedding spec;
    private final Parameter table;
    private final Matrix output;
    private final Matrix zeros;
    private final boolean propagates;
    private Matrix input;

    EmbeddingLayer(Embedding spec, LayerContext context) {
        this.spec = spec;
        table = context.parameters().get(spec.name() + ".weight");
        output = spec.output(context.input()).allocate(context.samples());
        zeros = context.allocateInputGradient();
        propagates = context.propagates();
        input = context.input().allocate(0);
    }

    @Override
    public Matrix forward(Matrix input) {
        this.input = input;
        output.resize(input.rows());
        Matrix rows = table.values();
        int width = spec.width();
        for (int sample = 0; sample < input.rows(); sample++) {
            for (int i = 0; i < input.columns(); i++) {
                int from = rows.index(id(sample, i), 0);
                System.arraycopy(rows.data(), from, output.data(), output.index(sample, i * width), width);
            }
        }
        return output;
    }

    @Override
    public Matrix backward(Matrix outputGradient, Gradients gradients) {
        Matrix rows = gradients.of(table);
        int width = spec.width();
        for (int sample = 0; sample < input.rows(); sample++) {
            for (int i = 0; i < input.columns(); i++) {
                int from = outputGradient.index(sample, i * width);
                int to = rows.index(id(sample, i), 0);
                for (int c = 0; c < width; c++) {
                    rows.data()[to + c] += outputGradient.data()[from + c];
                }
            }
        }
        return propagates ? zeros.resize(input.rows()) : zeros;
    }

    private int id(int sample, int index) {
        float value = input.get(sample, index);
        int id = (int) value;
        if ((float) id != value || id < 0 || id >= spec.ids()) {
            throw new BadInputException("layer " + spec.name() + " got the id " + value + ", but its table holds 0 to "
                    + (spec.ids() - 1) + "; declare bounds that cover every id of the observation");
        }
        return id;
    }
}
