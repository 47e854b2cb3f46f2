package dev.canter.gpu.layer;

import dev.canter.gpu.runtime.Command;
import dev.canter.gpu.runtime.Commands;
import dev.canter.gpu.runtime.ConvolutionShape;
import dev.canter.gpu.runtime.DeviceBuffer;
import dev.canter.gpu.runtime.Grid;
import java.util.List;

/** The products of a layer by the kernels of {@code convolution.cl}. */
final class TiledProducts implements AffineProducts {
    /** The rows and columns of results that one thread group computes. */
    private static final int TILE = 64;

    /** A sum is not divided into parts shorter than this. */
    private static final int MIN_TERMS_PER_PART = 256;

    // A forward product is divided if each sample has few outputs with long sums, which would occupy few groups.
    private static final int FEW_OUTPUTS = 4096;
    private static final int LONG_SUM = 1024;
    private static final int MAX_FORWARD_PARTS = 16;

    private final WeightLayout.Placement weights;
    private final GpuContext context;
    private final int forwardParts;
    private final DeviceBuffer partialProducts;
    private final GradientSums.Destination weightGradient;

    TiledProducts(ConvolutionShape largest, WeightLayout.Placement weights, GpuContext context) {
        this.weights = weights;
        this.context = context;
        long pixels = (long) largest.samples() * largest.outputHeight() * largest.outputWidth();
        // While acting, the number of parts must not depend on the batch, since it decides the order of the sums.
        boolean fewResults = context.learns()
                ? pixels * largest.outputs() < (long) TILE * TILE * BiasGradient.ENOUGH_GROUPS / MAX_FORWARD_PARTS
                : pixels / largest.samples() * largest.outputs() <= FEW_OUTPUTS;
        forwardParts = fewResults && largest.patchSize() >= LONG_SUM
                ? Math.min(MAX_FORWARD_PARTS, largest.patchSize() / MIN_TERMS_PER_PART)
                : 1;
        partialProducts = context.workspace().scratch(forwardParts > 1 ? forwardParts * pixels * largest.outputs() : 0);

        Grid tiles = grid(largest.patchSize(), largest.outputs(), largest, 1);
        int mostParts = Math.ceilDiv(BiasGradient.ENOUGH_GROUPS, tiles.x() * tiles.y() * tiles.z());
        int parts = Math.clamp(pixels / MIN_TERMS_PER_PART, 1, mostParts);
        weightGradient = context.reserveGradient(weights.offset(), weights.size(), parts);
    }

    @Override
    public void forward(
            Commands commands, ConvolutionShape shape, DeviceBuffer input, Epilogue epilogue, DeviceBuffer output) {
        Epilogue fused = forwardParts == 1 ? epilogue : Epilogue.NONE;
        commands.launch(
                "convolve",
                grid(shape.outputPixels(), shape.outputs(), shape, forwardParts),
                List.of(sizes(shape), input, weightsView()),
                List.of(fused.biasAt(), Launches.code(fused.activation())),
                List.of(forwardParts, forwardParts == 1 ? output : partialProducts));
        if (forwardParts > 1) epilogue.apply(commands, context, shape, forwardParts, partialProducts, output);
    }

    @Override
    public void weightGradient(Commands commands, ConvolutionShape shape, DeviceBuffer input, DeviceBuffer gradient) {
        commands.launch(
                "convolve_weight_gradient",
                grid(shape.patchSize(), shape.outputs(), shape, weightGradient.parts()),
                List.of(sizes(shape), input, gradient, weightGradient.parts()),
                List.of(weightGradient.buffer(), weightGradient.offset(), weights.pitch()));
    }

    @Override
    public void inputGradient(
            Commands commands, ConvolutionShape shape, DeviceBuffer gradient, DeviceBuffer inputGradient) {
        int stride = shape.stride();
        int pixelsOfPhase =
                shape.samples() * Math.ceilDiv(shape.height(), stride) * Math.ceilDiv(shape.width(), stride);
        commands.launch(
                "convolve_input_gradient",
                grid(pixelsOfPhase, shape.channels(), shape, stride * stride),
                List.of(sizes(shape), gradient, weightsView(), inputGradient));
    }

    private Command.MatrixView weightsView() {
        return new Command.MatrixView(context.weights(), weights.offset(), weights.pitch());
    }

    /** Covers {@code copies} results of this size, whose columns are divided among the convolution's groups. */
    private static Grid grid(int rows, int columns, ConvolutionShape shape, int copies) {
        return new Grid(
                Math.ceilDiv(rows, TILE), Math.ceilDiv(columns / shape.groups(), TILE), shape.groups() * copies);
    }

    private static List<Integer> sizes(ConvolutionShape shape) {
        return List.of(
                shape.samples(),
                shape.height(),
                shape.width(),
                shape.channels(),
                shape.outputHeight(),
                shape.outputWidth(),
                shape.outputs(),
                shape.window(),
                shape.stride(),
                shape.padding(),
                shape.groups());
    }
}
