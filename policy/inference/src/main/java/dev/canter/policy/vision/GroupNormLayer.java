package dev.canter.policy.vision;

import dev.canter.policy.config.Activation;
import dev.canter.policy.kernel.Kernels;
import dev.canter.policy.kernel.Matrix;
import dev.canter.policy.kernel.image.ImageKernels;
import dev.canter.policy.layer.Gradients;
import dev.canter.policy.layer.Layer;
import dev.canter.policy.layer.LayerContext;
import dev.canter.policy.layer.Parameter;
import dev.canter.policy.layer.Shape;

/**
 * Runs a {@link GroupNorm}, one sample at a time. The kernels sum each channel over the pixels, this class combines the
 * channels of each group, and the kernels then apply the result as a scale and a shift for each channel.
 */
final class GroupNormLayer implements Layer {
    private final Kernels kernels;
    private final ImageKernels imageKernels;
    private final Activation activation;
    private final boolean propagates;
    private final Parameter weight;
    private final Parameter bias;
    private final int positions;
    private final int groups;
    private final int groupSize;
    private final Matrix output;
    private final Matrix sampleOutput;

    // For each sample and group, kept for the backward pass.
    private final float[] means;
    private final float[] inverseDeviations;

    // For each channel of the sample in hand.
    private final float[] zeros;
    private final float[] centers;
    private final float[] sums;
    private final float[] products;
    private final float[] scales;
    private final float[] shifts;
    private final float[] inputScales;
    private Matrix input;

    GroupNormLayer(GroupNorm spec, LayerContext context) {
        Shape shape = spec.output(context.input());
        kernels = context.kernels();
        imageKernels = new ImageKernels(kernels);
        activation = spec.activation();
        propagates = context.propagates();
        weight = context.parameters().get(spec.name() + ".weight");
        bias = context.parameters().get(spec.name() + ".bias");
        positions = shape.positions();
        groups = spec.groups();
        groupSize = shape.channels() / groups;
        output = shape.allocate(context.samples());
        sampleOutput = output.view();
        means = new float[context.samples() * groups];
        inverseDeviations = new float[means.length];
        zeros = ImageBuffers.perChannel(shape);
        centers = ImageBuffers.perChannel(shape);
        sums = ImageBuffers.perChannel(shape);
        products = ImageBuffers.perChannel(shape);
        scales = ImageBuffers.perChannel(shape);
        shifts = ImageBuffers.perChannel(shape);
        inputScales = ImageBuffers.perChannel(shape);
        input = shape.allocate(0);
    }

    @Override
    public Matrix forward(Matrix input) {
        this.input = input;
        output.resize(input.rows());
        for (int sample = 0; sample < input.rows() / positions; sample++) normalize(sample);
        return output;
    }

    private void normalize(int sample) {
        int first = sample * positions;
        imageKernels.sum(input, first, positions, sums);
        for (int group = 0; group < groups; group++) means[sample * groups + group] = (float) groupMean(sums, group);
        loadCenters(sample);
        imageKernels.sumProducts(input, centers, input, centers, first, positions, products);
        for (int group = 0; group < groups; group++) {
            float inverse = (float) (1 / Math.sqrt(groupMean(products, group) + GroupNorm.EPSILON));
            inverseDeviations[sample * groups + group] = inverse;
            for (int c = group * groupSize; c < (group + 1) * groupSize; c++) {
                scales[c] = weight.values().get(0, c) * inverse;
                shifts[c] = bias.values().get(0, c) - centers[c] * scales[c];
            }
        }
        imageKernels.scale(input, scales, shifts, first, positions, output);
        kernels.activate(activation, sampleOutput.select(first, positions));
    }

    @Override
    public Matrix backward(Matrix gradient, Gradients gradients) {
        kernels.backpropagate(activation, output, gradient);
        for (int sample = 0; sample < input.rows() / positions; sample++) {
            int first = sample * positions;
            loadCenters(sample);
            imageKernels.sum(gradient, first, positions, sums);
            imageKernels.sumProducts(gradient, zeros, input, centers, first, positions, products);
            for (int group = 0; group < groups; group++) {
                backwardGroup(group, inverseDeviations[sample * groups + group], gradients);
            }
            if (!propagates) continue;
            imageKernels.scale(gradient, scales, shifts, first, positions, gradient);
            imageKernels.addScaled(input, inputScales, first, positions, gradient);
        }
        return gradient;
    }

    /**
     * Adds to the parameters' gradients, and sets the coefficients with which the input's gradient is {@code gradient *
     * scales + shifts + input * inputScales}.
     */
    private void backwardGroup(int group, float inverse, Gradients gradients) {
        Matrix weightGradient = gradients.of(weight);
        Matrix biasGradient = gradients.of(bias);
        for (int c = group * groupSize; c < (group + 1) * groupSize; c++) {
            weightGradient.set(0, c, weightGradient.get(0, c) + products[c] * inverse);
            biasGradient.set(0, c, biasGradient.get(0, c) + sums[c]);
            scales[c] = weight.values().get(0, c) * inverse;
            sums[c] *= scales[c];
            products[c] *= scales[c];
        }
        double throughVariance = -groupMean(products, group) * inverse * inverse;
        double throughMean = -groupMean(sums, group);
        for (int c = group * groupSize; c < (group + 1) * groupSize; c++) {
            inputScales[c] = (float) throughVariance;
            shifts[c] = (float) (throughMean - throughVariance * centers[c]);
        }
    }

    /** Sets each channel's centre to the mean of its group in this sample. */
    private void loadCenters(int sample) {
        for (int group = 0; group < groups; group++) {
            for (int c = group * groupSize; c < (group + 1) * groupSize; c++) {
                centers[c] = means[sample * groups + group];
            }
        }
    }

    private double groupMean(float[] channelSums, int group) {
        double sum = 0;
        for (int c = group * groupSize; c < (group + 1) * groupSize; c++) sum += channelSums[c];
        return sum / ((double) positions * groupSize);
    }
}
