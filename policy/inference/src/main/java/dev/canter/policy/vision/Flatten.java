package dev.canter.policy.vision;

import dev.canter.policy.kernel.Matrix;
import dev.canter.policy.layer.Gradients;
import dev.canter.policy.layer.Layer;
import dev.canter.policy.layer.LayerContext;
import dev.canter.policy.layer.LayerSpec;
import dev.canter.policy.layer.Shape;

/** Turns an image into a vector in PyTorch's order: all of the first channel, then all of the second. */
public record Flatten() implements LayerSpec {
    @Override
    public Shape output(Shape input) {
        return Shape.vector(Math.multiplyExact(input.positions(), input.channels()));
    }

    @Override
    public long workspace(Shape input) {
        return ImageBuffers.gradientFloats(input) + output(input).floats();
    }

    @Override
    public Layer create(LayerContext context) {
        int positions = context.input().positions();
        int channels = context.input().channels();
        Matrix output = output(context.input()).allocate(context.samples());
        Matrix inputGradient = context.allocateInputGradient();
        return new Layer() {
            @Override
            public Matrix forward(Matrix input) {
                output.resize(input.rows() / positions);
                for (int row = 0; row < input.rows(); row++) {
                    int to = output.index(row / positions, row % positions);
                    for (int c = 0; c < channels; c++) output.data()[to + c * positions] = input.get(row, c);
                }
                return output;
            }

            @Override
            public Matrix backward(Matrix gradient, Gradients gradients) {
                if (!context.propagates()) return inputGradient;
                inputGradient.resize(output.rows() * positions);
                for (int row = 0; row < inputGradient.rows(); row++) {
                    int from = gradient.index(row / positions, row % positions);
                    for (int c = 0; c < channels; c++) inputGradient.set(row, c, gradient.data()[from + c * positions]);
                }
                return inputGradient;
            }
        };
    }
}
