package dev.canter.gpu.layer;

import dev.canter.gpu.runtime.Command.LibraryProduct;
import dev.canter.gpu.runtime.Command.MatrixView;
import dev.canter.gpu.runtime.Commands;
import dev.canter.gpu.runtime.ConvolutionShape;
import dev.canter.gpu.runtime.DeviceBuffer;

/** The products of a dense layer, or of a convolution with a window of one pixel, by the vendor's library. */
final class LibraryProducts implements AffineProducts {
    private final GpuContext context;
    private final MatrixView weights;
    private final MatrixView weightGradient;

    LibraryProducts(WeightLayout.Placement placement, GpuContext context) {
        this.context = context;
        weights = new MatrixView(context.weights(), placement.offset(), placement.pitch());
        GradientSums.Destination whole = context.reserveGradient(placement.offset(), placement.size(), 1);
        weightGradient = new MatrixView(whole.buffer(), whole.offset(), placement.pitch());
    }

    @Override
    public void forward(
            Commands commands, ConvolutionShape shape, DeviceBuffer input, Epilogue epilogue, DeviceBuffer output) {
        var inputs = new MatrixView(input, 0, shape.channels());
        var outputs = new MatrixView(output, 0, shape.outputs());
        commands.add(new LibraryProduct(
                shape.outputPixels(), shape.outputs(), shape.channels(), inputs, false, weights, false, outputs));
        epilogue.apply(commands, context, shape, 1, output, output);
    }

    @Override
    public void weightGradient(Commands commands, ConvolutionShape shape, DeviceBuffer input, DeviceBuffer gradient) {
        var inputs = new MatrixView(input, 0, shape.channels());
        var outputs = new MatrixView(gradient, 0, shape.outputs());
        commands.add(new LibraryProduct(
                shape.channels(), shape.outputs(), shape.outputPixels(), inputs, true, outputs, false, weightGradient));
    }

    @Override
    public void inputGradient(
            Commands commands, ConvolutionShape shape, DeviceBuffer gradient, DeviceBuffer inputGradient) {
        var inputs = new MatrixView(inputGradient, 0, shape.channels());
        var outputs = new MatrixView(gradient, 0, shape.outputs());
        commands.add(new LibraryProduct(
                shape.outputPixels(), shape.channels(), shape.outputs(), outputs, false, weights, true, inputs));
    }
}
