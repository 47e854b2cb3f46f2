package dev.canter.policy.vision;

import dev.canter.policy.kernel.ImageKernels;
import dev.canter.policy.kernel.Matrix;
import dev.canter.policy.kernel.Window;
import dev.canter.policy.layer.Gradients;
import dev.canter.policy.layer.Layer;
import dev.canter.policy.layer.LayerContext;
import dev.canter.policy.layer.Shape;

/** Runs a {@link MaxPool}. */
final class MaxPoolLayer implements Layer {
    private final ImageKernels images;
    private final Window window;
    private final int inputPositions;
    private final int outputPositions;
    private final Matrix output;
    private final Matrix inputGradient;
    private final boolean propagates;
    private Matrix input;

    MaxPoolLayer(MaxPool spec, LayerContext context) {
        Shape in = context.input();
        Shape out = spec.output(in);
        images = ImageKernels.of(context.kernels());
        window = new Window(in.height(), in.width(), spec.kernel(), spec.stride(), spec.padding());
        inputPositions = in.positions();
        outputPositions = out.positions();
        output = Images.allocate(out, context.samples());
        inputGradient = context.allocateInputGradient();
        propagates = context.propagates();
        input = in.allocate(0);
    }

    @Override
    public Matrix forward(Matrix input) {
        this.input = input;
        images.maxPool(window, input, output.resize(input.rows() / inputPositions * outputPositions));
        return output;
    }

    @Override
    public Matrix backward(Matrix outputGradient, Gradients gradients) {
        if (propagates) {
            inputGradient.resize(input.rows()).clear();
            images.maxUnpool(window, input, output, outputGradient, inputGradient);
        }
        return inputGradient;
    }
}
