package dev.canter.policy.layer;

import dev.canter.common.BadInputException;
import dev.canter.policy.kernel.Matrix;

/** Replaces the last value of a vector, an angle in radians, with its cosine and sine, which do not jump at ±π. */
public record Angle() implements LayerSpec {
    @Override
    public Shape output(Shape input) {
        if (input.positions() != 1) {
            throw new BadInputException("an angle is the last value of a vector, but the input is " + input);
        }
        return Shape.vector(input.channels() + 1);
    }

    @Override
    public Layer create(LayerContext context) {
        int last = context.input().channels() - 1;
        Matrix output = output(context.input()).allocate(context.samples());
        Matrix inputGradient = context.allocateInputGradient();
        return new Layer() {
            @Override
            public Matrix forward(Matrix input) {
                output.resize(input.rows()).copyColumns(0, input, 0, last);
                for (int row = 0; row < input.rows(); row++) {
                    double turns = input.get(row, last) / (2 * Math.PI);
                    output.set(row, last, sine(turns + 0.25));
                    output.set(row, last + 1, sine(turns));
                }
                return output;
            }

            @Override
            public Matrix backward(Matrix gradient, Gradients gradients) {
                if (!context.propagates()) return inputGradient;
                inputGradient.resize(output.rows()).copyColumns(0, gradient, 0, last);
                for (int row = 0; row < output.rows(); row++) {
                    inputGradient.set(
                            row,
                            last,
                            gradient.get(row, last + 1) * output.get(row, last)
                                    - gradient.get(row, last) * output.get(row, last + 1));
                }
                return inputGradient;
            }
        };
    }

    /**
     * The sine of an angle in whole turns, by its Taylor series. {@link StrictMath#sin} would allocate, and the last
     * bits of {@link Math#sin} depend on the JVM.
     */
    private static float sine(double turns) {
        double x = 2 * Math.PI * (turns - Math.rint(turns));
        double series = 1;
        for (int n = 21; n > 1; n -= 2) series = 1 - series * x * x / (n * (n - 1));
        return (float) (x * series);
    }
}
