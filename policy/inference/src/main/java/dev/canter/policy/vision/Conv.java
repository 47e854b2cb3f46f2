package dev.canter.policy.vision;

import dev.canter.common.BadInputException;
import dev.canter.policy.config.Activation;
import dev.canter.policy.kernel.Matrix;
import dev.canter.policy.layer.Gradients;
import dev.canter.policy.layer.Initializer;
import dev.canter.policy.layer.Layer;
import dev.canter.policy.layer.LayerContext;
import dev.canter.policy.layer.LayerSpec;
import dev.canter.policy.layer.Parameter;
import dev.canter.policy.layer.ParameterSpec;
import dev.canter.policy.layer.Shape;
import java.util.List;

/**
 * A convolution with a square kernel, and its activation.
 *
 * @param outputs the number of output channels
 * @param padding the pixels of zeros around the image
 * @param groups the parts that the channels are split into; each part of the outputs reads one part of the inputs
 */
public record Conv(
        String name, int outputs, int kernel, int stride, int padding, int groups, boolean bias, Activation activation)
        implements LayerSpec {
    public Conv {
        String subject = "layer " + name;
        SizeChecks.requireAtLeast(subject, "outputs", outputs, 1);
        SizeChecks.requireAtLeast(subject, "kernel", kernel, 1);
        SizeChecks.requireAtLeast(subject, "stride", stride, 1);
        SizeChecks.requireAtLeast(subject, "padding", padding, 0);
        SizeChecks.requireAtLeast(subject, "groups", groups, 1);
        if (outputs % groups != 0) {
            throw new BadInputException(subject + " has " + groups + " groups for " + outputs
                    + " outputs; use a number of groups that divides " + outputs);
        }
    }

    @Override
    public Shape output(Shape input) {
        SizeChecks.requireGroups("layer " + name, input, groups);
        return SizeChecks.windowOutput("layer " + name, input, kernel, stride, padding, outputs);
    }

    @Override
    public List<ParameterSpec> parameters(Shape input) {
        var weight = new ParameterSpec(
                name + ".weight",
                List.of(outputs, input.channels() / groups, kernel, kernel),
                ParameterSpec.Layout.WEIGHTS,
                Initializer.he());
        return bias ? List.of(weight, ParameterSpec.vector(name + ".bias", outputs, 0)) : List.of(weight);
    }

    @Override
    public long workspace(Shape input) {
        long whole = ImageBuffers.gradientFloats(input) + output(input).floats();
        return groups == 1 ? whole : whole + GroupedConvLayer.workspace(this, input);
    }

    @Override
    public Layer create(LayerContext context) {
        if (groups > 1) return new GroupedConvLayer(this, context);
        var convolution = new Convolution(this, context);
        Parameter weight = context.parameters().get(name + ".weight");
        Parameter biasParameter = bias ? context.parameters().get(name + ".bias") : null;
        Matrix biases = (biasParameter == null ? Matrix.allocate(1, outputs) : biasParameter.values()).repeated();
        Matrix transposed = context.propagates() ? weight.transposed() : Matrix.allocate(0, 0);
        return new Layer() {
            @Override
            public Matrix forward(Matrix input) {
                convolution.setInput(input);
                return convolution.forward(weight.values(), biases);
            }

            @Override
            public Matrix backward(Matrix outputGradient, Gradients gradients) {
                Matrix biasGradient = biasParameter == null ? null : gradients.of(biasParameter);
                return convolution.backward(outputGradient, transposed, gradients.of(weight), biasGradient);
            }
        };
    }
}
