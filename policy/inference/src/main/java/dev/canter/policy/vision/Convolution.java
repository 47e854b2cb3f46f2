package dev.canter.policy.vision;

import dev.canter.policy.config.Activation;
import dev.canter.policy.kernel.ImageKernels;
import dev.canter.policy.kernel.Kernels;
import dev.canter.policy.kernel.Matrix;
import dev.canter.policy.kernel.Operand;
import dev.canter.policy.kernel.Patches;
import dev.canter.policy.kernel.Window;
import dev.canter.policy.layer.LayerContext;
import dev.canter.policy.layer.Shape;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A convolution of one group as matrix products. The pixels under the window are a row of patches. With no padding they
 * are read where they lie; otherwise they are copied, a few stops at a time, and used while they are still in cache.
 */
final class Convolution {
    /** Stops taken at a time: a multiple of every tile's rows, and long enough a sum for the weights' gradient. */
    private static final int CHUNK = 96;

    private final Kernels kernels;
    private final ImageKernels images;
    private final Window window;
    private final Activation activation;
    private final int inputPositions;
    private final int outputPositions;
    private final Matrix patches;
    private final @Nullable Patches inPlace;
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
        images = ImageKernels.of(kernels);
        window = new Window(in.height(), in.width(), spec.kernel(), spec.stride(), spec.padding());
        activation = spec.activation();
        inputPositions = in.positions();
        outputPositions = out.positions();
        output = out.allocate(context.samples());
        outputChunk = output.view();
        int chunk = Math.min(CHUNK, output.rows());
        patches = Matrix.allocate(chunk, spec.kernel() * spec.kernel() * in.channels());
        inPlace = spec.padding() == 0 ? new Patches(window, in.channels(), chunk) : null;
        gradientChunk = Matrix.allocate(context.learning() ? chunk : 0, spec.outputs());
        inputGradient = context.allocateInputGradient();
        zeros = Matrix.allocate(1, patches.columns()).repeated();
        propagates = context.propagates();
        input = in.allocate(0);
    }

    /** Takes a batch, for the passes that follow. */
    void read(Matrix batch) {
        input = batch;
        output.resize(batch.rows() / inputPositions * outputPositions);
    }

    Matrix forward(Matrix weights, Matrix biases) {
        for (int first = 0; first < output.rows(); first += CHUNK) {
            kernels.multiply(select(first), weights, biases, outputChunk);
            kernels.activate(activation, outputChunk);
        }
        return output;
    }

    /** Adds to the gradients of the weights and of the bias, if there is one, and returns that of the input. */
    Matrix backward(Matrix outputGradient, Matrix transposed, Matrix weightGradient, @Nullable Matrix biasGradient) {
        if (propagates) inputGradient.resize(input.rows());
        int cleared = 0;
        for (int first = 0; first < output.rows(); first += CHUNK) {
            Operand inputs = select(first);
            gradientChunk.resize(patches.rows()).copyRows(outputGradient, first);
            kernels.backpropagate(activation, outputChunk, gradientChunk);
            kernels.multiply(inputs.transposed(), gradientChunk, weightGradient, weightGradient);
            if (biasGradient != null) kernels.addRows(gradientChunk, biasGradient);
            if (!propagates) continue;
            // An image is cleared just before its first use, which spares a trip to memory.
            int reached = Math.ceilDiv(first + patches.rows(), outputPositions) * inputPositions;
            Arrays.fill(inputGradient.data(), inputGradient.index(cleared, 0), inputGradient.index(reached, 0), 0);
            cleared = reached;
            kernels.multiply(gradientChunk, transposed, zeros, patches);
            images.scatter(window, patches, first, inputGradient);
        }
        return inputGradient;
    }

    /** Moves on to the chunk from this stop on, and returns its patches. */
    private Operand select(int first) {
        int count = Math.min(CHUNK, output.rows() - first);
        outputChunk.select(first, count);
        patches.resize(count);
        if (inPlace != null) return inPlace.of(input, first, count);
        images.gather(window, input, first, patches);
        return patches.operand();
    }
}
