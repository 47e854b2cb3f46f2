package dev.canter.policy.agent;

import dev.canter.policy.kernel.Matrix;
import dev.canter.policy.layer.Gradients;
import dev.canter.policy.layer.Layer;
import dev.canter.policy.layer.LayerContext;
import dev.canter.policy.layer.LayerSpec;
import dev.canter.policy.layer.LayerType;
import dev.canter.policy.layer.Shape;

/** A layer as a user would write it: it multiplies by a constant. */
public record Scaling(float scaleFactor) implements LayerSpec {
    public static final class Type implements LayerType {
        @Override
        public String name() {
            return "scaling";
        }

        @Override
        public Class<? extends LayerSpec> specType() {
            return Scaling.class;
        }
    }

    @Override
    public Shape output(Shape input) {
        return input;
    }

    @Override
    public Layer create(LayerContext context) {
        Matrix output = context.input().allocate(context.samples());
        return new Layer() {
            @Override
            public Matrix forward(Matrix input) {
                return scale(input, output.resize(input.rows()));
            }

            @Override
            public Matrix backward(Matrix outputGradient, Gradients gradients) {
                return scale(outputGradient, outputGradient);
            }
        };
    }

    private Matrix scale(Matrix from, Matrix to) {
        for (int row = 0; row < from.rows(); row++) {
            for (int column = 0; column < from.columns(); column++) {
                to.set(row, column, scaleFactor * from.get(row, column));
            }
        }
        return to;
    }
}
