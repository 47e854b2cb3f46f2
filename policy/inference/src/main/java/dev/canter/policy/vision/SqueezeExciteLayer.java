package dev.canter.policy.vision;

import dev.canter.policy.kernel.Matrix;
import dev.canter.policy.kernel.image.ImageKernels;
import dev.canter.policy.layer.Gradients;
import dev.canter.policy.layer.Layer;
import dev.canter.policy.layer.LayerContext;
import dev.canter.policy.layer.Shape;

/** Runs a {@link SqueezeExcite}. */
final class SqueezeExciteLayer implements Layer {
    private final ImageKernels imageKernels;
    private final Layer gate;
    private final int positions;
    private final int channels;
    private final Matrix means;
    private final Matrix gateGradient;
    private final Matrix output;
    private final float[] zeros;
    private final float[] sums;
    private final float[] scales;
    private final float[] shifts;
    private final boolean propagates;
    private Matrix input;
    private Matrix gates;

    SqueezeExciteLayer(SqueezeExcite spec, LayerContext context) {
        Shape shape = context.input();
        Shape vector = Shape.vector(shape.channels());
        imageKernels = new ImageKernels(context.kernels());
        propagates = context.propagates();
        gate = spec.gate(shape).create(context.next(vector, propagates));
        positions = shape.positions();
        channels = shape.channels();
        means = vector.allocate(context.samples());
        gateGradient = vector.allocate(context.learning() ? context.samples() : 0);
        output = shape.allocate(context.samples());
        zeros = ImageBuffers.perChannel(shape);
        sums = ImageBuffers.perChannel(shape);
        scales = ImageBuffers.perChannel(shape);
        shifts = ImageBuffers.perChannel(shape);
        input = shape.allocate(0);
        gates = vector.allocate(0);
    }

    @Override
    public Matrix forward(Matrix input) {
        this.input = input;
        means.resize(input.rows() / positions);
        for (int sample = 0; sample < means.rows(); sample++) {
            imageKernels.sum(input, sample * positions, positions, sums);
            for (int c = 0; c < channels; c++) means.set(sample, c, sums[c] / (float) positions);
        }
        gates = gate.forward(means);
        output.resize(input.rows());
        for (int sample = 0; sample < means.rows(); sample++) applyGates(sample, input, zeros, output);
        return output;
    }

    @Override
    public Matrix backward(Matrix gradient, Gradients gradients) {
        gateGradient.resize(means.rows());
        for (int sample = 0; sample < means.rows(); sample++) {
            imageKernels.sumProducts(gradient, zeros, input, zeros, sample * positions, positions, sums);
            System.arraycopy(sums, 0, gateGradient.data(), gateGradient.index(sample, 0), channels);
        }
        Matrix meanGradient = gate.backward(gateGradient, gradients);
        if (!propagates) return gradient;
        for (int sample = 0; sample < means.rows(); sample++) {
            for (int c = 0; c < channels; c++) shifts[c] = meanGradient.get(sample, c) / (float) positions;
            applyGates(sample, gradient, shifts, gradient);
        }
        return gradient;
    }

    private void applyGates(int sample, Matrix from, float[] added, Matrix to) {
        System.arraycopy(gates.data(), gates.index(sample, 0), scales, 0, channels);
        imageKernels.scale(from, scales, added, sample * positions, positions, to);
    }
}
