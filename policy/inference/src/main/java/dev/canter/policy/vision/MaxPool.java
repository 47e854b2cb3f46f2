package dev.canter.policy.vision;

import dev.canter.policy.kernel.Matrix;
import dev.canter.policy.kernel.image.ImageKernels;
import dev.canter.policy.kernel.image.SlidingWindow;
import dev.canter.policy.layer.Gradients;
import dev.canter.policy.layer.Layer;
import dev.canter.policy.layer.LayerContext;
import dev.canter.policy.layer.LayerSpec;
import dev.canter.policy.layer.Shape;

/** The largest value of each channel under a square window. Padding never counts as the largest. */
public record MaxPool(int kernel, int stride, int padding) implements LayerSpec {
    private static final String SUBJECT = "a max pool";

    public MaxPool {
        SizeChecks.requireAtLeast(SUBJECT, "padding", padding, 0);
        SizeChecks.requireAtLeast(SUBJECT, "kernel", kernel, Math.max(1, 2 * padding));
        SizeChecks.requireAtLeast(SUBJECT, "stride", stride, 1);
    }

    @Override
    public Shape output(Shape input) {
        return SizeChecks.windowOutput(SUBJECT, input, kernel, stride, padding, input.channels());
    }

    @Override
    public long workspace(Shape input) {
        return ImageBuffers.workspace(input, output(input));
    }

    @Override
    public Layer create(LayerContext context) {
        Shape in = context.input();
        Shape out = output(in);
        var kernels = new ImageKernels(context.kernels());
        var window = new SlidingWindow(in.height(), in.width(), kernel, stride, padding);
        Matrix output = ImageBuffers.allocate(out, context.samples());
        Matrix inputGradient = context.allocateInputGradient();
        return new Layer() {
            private Matrix input = in.allocate(0);

            @Override
            public Matrix forward(Matrix input) {
                this.input = input;
                kernels.maxPool(window, input, output.resize(input.rows() / in.positions() * out.positions()));
                return output;
            }

            @Override
            public Matrix backward(Matrix outputGradient, Gradients gradients) {
                if (!context.propagates()) return inputGradient;
                inputGradient.resize(input.rows()).clear();
                kernels.maxUnpool(window, input, output, outputGradient, inputGradient);
                return inputGradient;
            }
        };
    }
}
