package dev.canter.gpu.layer;

import dev.canter.gpu.runtime.Command.LibraryConvolution;
import dev.canter.gpu.runtime.Command.MatrixView;
import dev.canter.gpu.runtime.Commands;
import dev.canter.gpu.runtime.ConvolutionShape;
import dev.canter.gpu.runtime.DeviceBuffer;

/**
 * The products of a convolution by the vendor's library. It takes a row of weights for each output, where Canter keeps
 * a column, so the weights are transposed on the way in and their gradient on the way out.
 */
final class LibraryConvolutions implements AffineProducts {
    private final GpuContext context;
    private final MatrixView weights;
    private final MatrixView weightGradient;
    private final MatrixView filters;
    private final MatrixView filterGradient;

    LibraryConvolutions(ConvolutionShape shape, WeightLayout.Placement placement, GpuContext context) {
        this.context = context;
        weights = new MatrixView(context.weights(), placement.offset(), placement.pitch());
        GradientSums.Destination whole = context.reserveGradient(placement.offset(), placement.size(), 1);
        weightGradient = new MatrixView(whole.buffer(), whole.offset(), placement.pitch());
        long size = (long) shape.outputs() * shape.patchSize();
        filters = new MatrixView(context.workspace().buffer(size), 0, shape.patchSize());
        filterGradient = new MatrixView(context.workspace().scratch(size), 0, shape.patchSize());
    }

    @Override
    public void forward(
            Commands commands, ConvolutionShape shape, DeviceBuffer input, Epilogue epilogue, DeviceBuffer output) {
        Launches.transpose(commands, 1, shape.patchSize(), shape.outputs(), weights, filters);
        commands.add(new LibraryConvolution(LibraryConvolution.Pass.FORWARD, shape, input, filters.buffer(), output));
        epilogue.apply(commands, context, shape, 1, output, output);
    }

    @Override
    public void weightGradient(Commands commands, ConvolutionShape shape, DeviceBuffer input, DeviceBuffer gradient) {
        commands.add(new LibraryConvolution(
                LibraryConvolution.Pass.FILTER_GRADIENT, shape, input, filterGradient.buffer(), gradient));
        Launches.transpose(commands, 1, shape.outputs(), shape.patchSize(), filterGradient, weightGradient);
    }

    @Override
    public void inputGradient(
            Commands commands, ConvolutionShape shape, DeviceBuffer gradient, DeviceBuffer inputGradient) {
        commands.add(new LibraryConvolution(
                LibraryConvolution.Pass.INPUT_GRADIENT, shape, inputGradient, filters.buffer(), gradient));
    }
}
