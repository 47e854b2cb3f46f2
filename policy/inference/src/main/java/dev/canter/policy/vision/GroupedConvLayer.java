package dev.canter.policy.vision;

import dev.canter.policy.config.Activation;
import dev.canter.policy.kernel.Matrix;
import dev.canter.policy.layer.Gradients;
import dev.canter.policy.layer.Layer;
import dev.canter.policy.layer.LayerContext;
import dev.canter.policy.layer.Parameter;
import dev.canter.policy.layer.Shape;
import org.jspecify.annotations.Nullable;

/**
 * Runs a {@link Conv} of several groups. Kernels work on whole padded rows, so each group's channels and weights are
 * copied out, and its results copied back.
 */
final class GroupedConvLayer implements Layer {
    private final Conv spec;
    private final LayerContext context;
    private final Convolution convolution;
    private final Parameter weight;
    private final @Nullable Parameter bias;
    private final Matrix transposed;
    private final Matrix output;
    private final Matrix inputGradient;
    private final Matrix groupInput;
    private final Matrix groupWeights;
    private final Matrix groupBias;
    private final Matrix groupBiases;
    private final Matrix groupGradient;
    private final int inputs;
    private final int outputs;
    private final int outputPositions;
    private Matrix input;

    GroupedConvLayer(Conv spec, LayerContext context) {
        this.spec = spec;
        this.context = context;
        Conv group = oneGroup(spec);
        Shape in = oneGroup(spec, context.input());
        Shape out = group.output(in);
        inputs = in.channels();
        outputs = out.channels();
        outputPositions = out.positions();
        convolution = new Convolution(group, context.next(in, context.propagates()));
        weight = context.parameters().get(spec.name() + ".weight");
        bias = spec.bias() ? context.parameters().get(spec.name() + ".bias") : null;
        transposed = context.propagates() ? weight.transposed().view() : Matrix.allocate(0, 0);
        output = spec.output(context.input()).allocate(context.samples());
        inputGradient = context.allocateInputGradient();
        groupInput = ImageBuffers.allocate(in, context.samples());
        groupWeights = Matrix.allocate(weight.values().rows(), outputs);
        groupBias = Matrix.allocate(1, outputs);
        groupBiases = groupBias.repeated();
        groupGradient = out.allocate(context.learning() ? context.samples() : 0);
        input = context.input().allocate(0);
    }

    /** The floats that the copies of one group take for each sample. */
    static long workspace(Conv spec, Shape input) {
        Shape in = oneGroup(spec, input);
        return ImageBuffers.floats(in)
                + in.floats()
                + 2 * oneGroup(spec).output(in).floats();
    }

    private static Conv oneGroup(Conv spec) {
        int outputs = spec.outputs() / spec.groups();
        return new Conv(spec.name(), outputs, spec.kernel(), spec.stride(), spec.padding(), 1, false, Activation.NONE);
    }

    private static Shape oneGroup(Conv spec, Shape input) {
        return new Shape(input.height(), input.width(), input.channels() / spec.groups());
    }

    @Override
    public Matrix forward(Matrix input) {
        this.input = input;
        output.resize(input.rows() / context.input().positions() * outputPositions);
        for (int group = 0; group < spec.groups(); group++) {
            selectGroup(group);
            groupWeights.copyColumns(0, weight.values(), group * outputs, outputs);
            if (bias != null) groupBias.copyColumns(0, bias.values(), group * outputs, outputs);
            output.copyColumns(group * outputs, convolution.forward(groupWeights, groupBiases), 0, outputs);
        }
        context.kernels().activate(spec.activation(), output);
        return output;
    }

    @Override
    public Matrix backward(Matrix outputGradient, Gradients gradients) {
        context.kernels().backpropagate(spec.activation(), output, outputGradient);
        if (bias != null) context.kernels().addRows(outputGradient, gradients.of(bias));
        Matrix weightGradient = gradients.of(weight);
        for (int group = 0; group < spec.groups(); group++) {
            selectGroup(group);
            groupGradient.resize(output.rows()).copyColumns(0, outputGradient, group * outputs, outputs);
            groupWeights.copyColumns(0, weightGradient, group * outputs, outputs);
            if (context.propagates()) transposed.select(group * outputs, outputs);
            Matrix gradient = convolution.backward(groupGradient, transposed, groupWeights, null);
            weightGradient.copyColumns(group * outputs, groupWeights, 0, outputs);
            if (context.propagates()) {
                inputGradient.resize(input.rows()).copyColumns(group * inputs, gradient, 0, inputs);
            }
        }
        return inputGradient;
    }

    private void selectGroup(int group) {
        groupInput.resize(input.rows()).copyColumns(0, input, group * inputs, inputs);
        convolution.setInput(groupInput);
    }
}
