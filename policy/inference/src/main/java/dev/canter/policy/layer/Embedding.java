package dev.canter.policy.layer;

import dev.canter.common.BadInputException;
import dev.canter.policy.kernel.Matrix;
import java.util.List;

/**
 * Looks up each value of a vector of ids in a learned table, and concatenates the rows that it finds.
 *
 * @param ids the rows of the table: an input is a whole number from 0 to one less than this
 * @param width the features of one id
 */
public record Embedding(String name, int ids, int width) implements LayerSpec {
    public Embedding {
        if (ids < 1 || width < 1) {
            throw new BadInputException("layer " + name + " has a table of [" + ids + ", " + width
                    + "]; give it at least one id and one feature");
        }
    }

    @Override
    public Shape output(Shape input) {
        if (input.positions() != 1) {
            throw new BadInputException(
                    "layer " + name + " takes a vector of ids, but its input is " + input + "; flatten it first");
        }
        return Shape.vector(Math.multiplyExact(input.channels(), width));
    }

    @Override
    public List<ParameterSpec> parameters(Shape input) {
        return List.of(new ParameterSpec(
                name + ".weight", List.of(ids, width), ParameterSpec.Layout.AS_IS, Initializer.standardNormal()));
    }

    @Override
    public Layer create(LayerContext context) {
        Parameter table = context.parameters().get(name + ".weight");
        Matrix output = output(context.input()).allocate(context.samples());
        // Ids have no gradient, so this stays zero.
        Matrix inputGradient = context.allocateInputGradient();
        return new Layer() {
            private Matrix input = context.input().allocate(0);

            @Override
            public Matrix forward(Matrix input) {
                this.input = input;
                output.resize(input.rows());
                Matrix rows = table.values();
                for (int sample = 0; sample < input.rows(); sample++) {
                    for (int i = 0; i < input.columns(); i++) {
                        int from = rows.index(toId(input.get(sample, i)), 0);
                        System.arraycopy(rows.data(), from, output.data(), output.index(sample, i * width), width);
                    }
                }
                return output;
            }

            @Override
            public Matrix backward(Matrix outputGradient, Gradients gradients) {
                Matrix rows = gradients.of(table);
                float[] gradient = outputGradient.data();
                for (int sample = 0; sample < input.rows(); sample++) {
                    for (int i = 0; i < input.columns(); i++) {
                        int from = outputGradient.index(sample, i * width);
                        int to = rows.index(toId(input.get(sample, i)), 0);
                        for (int c = 0; c < width; c++) rows.data()[to + c] += gradient[from + c];
                    }
                }
                return context.propagates() ? inputGradient.resize(input.rows()) : inputGradient;
            }
        };
    }

    /**
     * The row of the table that an input stands for.
     *
     * @throws BadInputException if there is none
     */
    public int toId(float value) {
        int id = (int) value;
        if ((float) id != value || id < 0 || id >= ids) {
            throw new BadInputException("layer " + name + " got the id " + value + ", but its table holds 0 to "
                    + (ids - 1) + "; declare bounds that cover every id of the observation");
        }
        return id;
    }
}
