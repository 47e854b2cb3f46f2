package dev.canter.policy.vision;

import dev.canter.common.BadInputException;
import dev.canter.policy.config.Activation;
import dev.canter.policy.kernel.Kernels;
import dev.canter.policy.kernel.Matrix;
import dev.canter.policy.kernel.image.ImageKernels;
import dev.canter.policy.layer.Gradients;
import dev.canter.policy.layer.Layer;
import dev.canter.policy.layer.LayerContext;
import dev.canter.policy.layer.LayerSpec;
import dev.canter.policy.layer.ParameterSpec;
import dev.canter.policy.layer.Sequential;
import dev.canter.policy.layer.Shape;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/**
 * A residual block: {@code relu(branch(x) + shortcut(x))}.
 *
 * @param shortcut an empty {@link Sequential} where the branch keeps the shape
 */
public record Residual(String name, LayerSpec branch, LayerSpec shortcut) implements LayerSpec {
    @Override
    public Shape output(Shape input) {
        Shape fromBranch = branch.output(input);
        Shape fromShortcut = shortcut.output(input);
        if (!fromBranch.equals(fromShortcut)) {
            throw new BadInputException("layer " + name + " adds a branch of " + fromBranch + " to a shortcut of "
                    + fromShortcut + "; give the shortcut a convolution that makes the same shape");
        }
        return fromBranch;
    }

    @Override
    public List<ParameterSpec> parameters(Shape input) {
        return Stream.concat(branch.parameters(input).stream(), shortcut.parameters(input).stream())
                .toList();
    }

    @Override
    public long workspace(Shape input) {
        return branch.workspace(input)
                + shortcut.workspace(input)
                + 2 * output(input).floats();
    }

    @Override
    public Layer create(LayerContext context) {
        Shape shape = output(context.input());
        Kernels kernels = context.kernels();
        var imageKernels = new ImageKernels(kernels);
        Layer branchLayer = branch.create(context);
        Layer shortcutLayer = shortcut.create(context);
        Matrix output = shape.allocate(context.samples());
        Matrix sampleOutput = output.view();
        Matrix branchGradient = shape.allocate(context.learning() ? context.samples() : 0);
        float[] zeros = ImageBuffers.perChannel(shape);
        float[] ones = ImageBuffers.perChannel(shape);
        Arrays.fill(ones, 0, shape.channels(), 1);
        int positions = shape.positions();
        return new Layer() {
            @Override
            public Matrix forward(Matrix input) {
                Matrix fromBranch = branchLayer.forward(input);
                Matrix fromShortcut = shortcutLayer.forward(input);
                output.resize(fromShortcut.rows());
                // Either path may return a packed image, which only the image kernels can add.
                for (int first = 0; first < output.rows(); first += positions) {
                    imageKernels.scale(fromShortcut, ones, zeros, first, positions, output);
                    imageKernels.addScaled(fromBranch, ones, first, positions, output);
                    kernels.activate(Activation.RELU, sampleOutput.select(first, positions));
                }
                return output;
            }

            @Override
            public Matrix backward(Matrix outputGradient, Gradients gradients) {
                kernels.backpropagate(Activation.RELU, output, outputGradient);
                // The branch gets a copy, because a layer may overwrite the gradient that it is given.
                branchGradient.resize(output.rows()).copyRows(outputGradient, 0);
                Matrix fromBranch = branchLayer.backward(branchGradient, gradients);
                Matrix sum = shortcutLayer.backward(outputGradient, gradients);
                if (context.propagates()) kernels.add(fromBranch, sum);
                return sum;
            }
        };
    }
}
