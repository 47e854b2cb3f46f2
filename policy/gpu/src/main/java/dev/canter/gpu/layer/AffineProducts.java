package dev.canter.gpu.layer;

import dev.canter.gpu.runtime.Commands;
import dev.canter.gpu.runtime.ConvolutionShape;
import dev.canter.gpu.runtime.DeviceBuffer;
import dev.canter.gpu.runtime.Gpu;
import dev.canter.gpu.runtime.Grid;
import dev.canter.policy.config.Activation;
import java.util.List;

/** The three products of a convolution or a dense layer, by Canter's kernels or by one of the vendor's libraries. */
sealed interface AffineProducts permits TiledProducts, LibraryProducts, LibraryConvolutions {
    /** A smaller matrix of weights is faster in our kernel, which also adds the bias and activates. */
    int MIN_LIBRARY_WEIGHTS = 8192;

    int MIN_LIBRARY_SIDE = 32;

    /**
     * What follows the forward product.
     *
     * @param biasAt the offset of the bias among the weights, or -1
     */
    record Epilogue(int biasAt, Activation activation) {
        static final Epilogue NONE = new Epilogue(-1, Activation.NONE);

        /** Adds up the parts of a product, and applies this to them. */
        void apply(
                Commands commands,
                GpuContext context,
                ConvolutionShape shape,
                int parts,
                DeviceBuffer products,
                DeviceBuffer output) {
            if (parts == 1 && equals(NONE)) return;
            int count = shape.outputPixels() * shape.outputs();
            commands.launch(
                    "finish_product",
                    Grid.of(count),
                    List.of(count, shape.outputs(), parts, products),
                    List.of(context.weights(), biasAt, Launches.code(activation), output));
        }
    }

    /**
     * Acting always uses our kernels. A library picks its algorithm by the size of the batch, so a row's action would
     * depend on how many threads share the environments.
     */
    static AffineProducts choose(ConvolutionShape shape, WeightLayout.Placement weights, GpuContext context) {
        Gpu gpu = context.workspace().gpu();
        if (context.learns() && shape.isMatrixProduct()) {
            boolean large = Math.min(shape.channels(), shape.outputs()) >= MIN_LIBRARY_SIDE
                    && shape.channels() * shape.outputs() >= MIN_LIBRARY_WEIGHTS;
            if (large && gpu.hasLibraryProduct()) return new LibraryProducts(weights, context);
        } else if (context.learns() && gpu.hasLibraryConvolution(shape)) {
            return new LibraryConvolutions(shape, weights, context);
        }
        return new TiledProducts(shape, weights, context);
    }

    void forward(Commands commands, ConvolutionShape shape, DeviceBuffer input, Epilogue epilogue, DeviceBuffer output);

    void weightGradient(Commands commands, ConvolutionShape shape, DeviceBuffer input, DeviceBuffer gradient);

    void inputGradient(Commands commands, ConvolutionShape shape, DeviceBuffer gradient, DeviceBuffer inputGradient);
}
