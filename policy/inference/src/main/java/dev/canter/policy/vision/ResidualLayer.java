package dev.canter.policy.vision;

import dev.canter.policy.config.Activation;
import dev.canter.policy.kernel.ImageKernels;
import dev.canter.policy.kernel.Kernels;
import dev.canter.policy.kernel.Matrix;
import dev.canter.policy.layer.Gradients;
import dev.canter.policy.layer.Layer;
import dev.canter.policy.layer.LayerContext;
import dev.canter.policy.layer.Shape;
import java.util.Arrays;

/** Runs a {@link Residual}. */
final class ResidualLayer implements Layer {
    private final Kernels kernels;
    private final ImageKernels images;
    private final Layer branch;
    private final Layer shortcut;
    private final int positions;
    private final Matrix output;
    private final Matrix sampleOutput;
    private final Matrix branchGradient;
    private final float[] ones;
    private final float[] zeros;
    private final boolean propagates;

    ResidualLayer(Residual spec, LayerContext context) {
        Shape shape = spec.output(context.input());
        kernels = context.kernels();
        images = ImageKernels.of(kernels);
        branch = spec.branch().create(context);
        shortcut = spec.shortcut().create(context);
        positions = shape.positions();
        output = shape.allocate(context.samples());
        sampleOutput = output.view();
        branchGradient = shape.allocate(context.learning() ? context.samples() : 0);
        zeros = Images.perChannel(shape);
        ones = Images.perChannel(shape);
        Arrays.fill(ones, 0, shape.channels(), 1);
        propagates = context.propagates();
    }

    @Override
    public Matrix forward(Matrix input) {
        Matrix changed = branch.forward(input);
        Matrix kept = shortcut.forward(input);
        output.resize(kept.rows());
        // Either path may return a packed image, which only the image kernels can add.
        for (int first = 0; first < output.rows(); first += positions) {
            images.scale(kept, ones, zeros, first, positions, output);
            images.addScaled(changed, ones, first, positions, output);
            kernels.activate(Activation.RELU, sampleOutput.select(first, positions));
        }
        return output;
    }

    @Override
    public Matrix backward(Matrix outputGradient, Gradients gradients) {
        kernels.backpropagate(Activation.RELU, output, outputGradient);
        // Each path may overwrite the gradient that it is given.
        branchGradient.resize(output.rows()).copyRows(outputGradient, 0);
        Matrix fromBranch = branch.backward(branchGradient, gradients);
        Matrix sum = shortcut.backward(outputGradient, gradients);
        if (propagates) kernels.add(fromBranch, sum);
        return sum;
    }
}
