package dev.canter.policy.vision;

import dev.canter.policy.config.Activation;
import dev.canter.policy.kernel.Kernels;
import dev.canter.policy.kernel.Matrix;
import dev.canter.policy.kernel.Operand;
import dev.canter.policy.kernel.image.ImageKernels;
import dev.canter.policy.kernel.image.PatchView;
import dev.canter.policy.kernel.image.SlidingWindow;
import dev.canter.policy.layer.LayerContext;
import dev.canter.policy.layer.Shape;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Computes a convolution of one group as matrix products ("im2col"). The pixels under the window at one position form a
 * <em>patch</em>, which is one row of the product's left side. Without padding, patches are read where they lie. With
 * it, they are copied a chunk at a time, and used while they are still in cache.
 */
final class Convolution {
    /**
     * Positions taken at a time: a multiple of a tile's rows, and enough to make the weight gradient's product
     * efficient.
     */
    private static final int CHUNK = 96;

    private final Kernels kernels;
    private final ImageKernels imageKernels;
    private final SlidingWindow window;
    private final Activation activation;
    private final int inputPositions;
    private final int outputPositions;
    private final Matrix patches;
    private final @Nullable PatchView inPlace;
    private final Matrix output;
    private final Matrix outputChunk;
    private final Matrix gradientChunk;
    private final Matrix inputGradient;
    private final Matrix zeros;
    private final boolean propagates;
    private Matrix input;

    Convolution(Conv spec, LayerContext context) {
        Shape in = context.input();
        Shape out = spec.output(in);
        kernels = context.kernels();
        imageKernels = new ImageKernels(kernels);
        window = new SlidingWindow(in.height(), in.width(), spec.kernel(), spec.stride(), spec.padding());
        activation = spec.activation();
        inputPositions = in.positions();
        outputPositions = out.positions();
        output = out.allocate(context.samples());
        outputChunk = output.view();
        int chunk = Math.min(CHUNK, output.rows());
        patches = Matrix.allocate(chunk, spec.kernel() * spec.kernel() * in.channels());
        inPlace = spec.padding() == 0 ? new PatchView(window, in.channels(), chunk) : null;
        gradientChunk = Matrix.allocate(context.learning() ? chunk : 0, spec.outputs());
        inputGradient = context.allocateInputGradient();
        zeros = Matrix.allocate(1, patches.columns()).repeated();
        propagates = context.propagates();
        input = in.allocate(0);
    }

    /** Sets the batch for the next {@link #forward} or {@link #backward}. */
    void setInput(Matrix batch) {
        input = batch;
        output.resize(batch.rows() / inputPositions * outputPositions);
    }

    Matrix forward(Matrix weights, Matrix biases) {
        for (int first = 0; first < output.rows(); first += CHUNK) {
            kernels.multiply(selectChunk(first), weights, biases, outputChunk);
            kernels.activate(activation, outputChunk);
        }
        return output;
    }

    /** Adds to the gradients of the weights and of the bias, if there is one, and returns that of the input. */
    Matrix backward(Matrix outputGradient, Matrix transposed, Matrix weightGradient, @Nullable Matrix biasGradient) {
        if (propagates) inputGradient.resize(input.rows());
        int cleared = 0;
        for (int first = 0; first < output.rows(); first += CHUNK) {
            Operand inputs = selectChunk(first);
            gradientChunk.resize(patches.rows()).copyRows(outputGradient, first);
            kernels.backpropagate(activation, outputChunk, gradientChunk);
            kernels.multiply(inputs.transposed(), gradientChunk, weightGradient, weightGradient);
            if (biasGradient != null) kernels.addRows(gradientChunk, biasGradient);
            if (!propagates) continue;
            // Each image's gradient is cleared just before its first use, so that it is still in cache when added to.
            int reached = ((first + patches.rows() - 1) / outputPositions + 1) * inputPositions;
            Arrays.fill(inputGradient.data(), inputGradient.index(cleared, 0), inputGradient.index(reached, 0), 0);
            cleared = reached;
            kernels.multiply(gradientChunk, transposed, zeros, patches);
            imageKernels.scatter(window, patches, first, inputGradient);
        }
        return inputGradient;
    }

    /** Selects the chunk that starts at this position in the buffers, and returns its patches. */
    private Operand selectChunk(int first) {
        int count = Math.min(CHUNK, output.rows() - first);
        outputChunk.select(first, count);
        patches.resize(count);
        if (inPlace != null) return inPlace.of(input, first, count);
        imageKernels.gather(window, input, first, patches);
        return patches.operand();
    }
}
