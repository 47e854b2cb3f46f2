package dev.canter.gpu.layer;

import dev.canter.gpu.runtime.Commands;
import dev.canter.gpu.runtime.ConvolutionShape;
import dev.canter.gpu.runtime.DeviceBuffer;
import dev.canter.policy.config.Activation;
import dev.canter.policy.layer.Dense;
import dev.canter.policy.layer.Shape;
import dev.canter.policy.vision.Conv;
import org.jspecify.annotations.Nullable;

/** A convolution or a dense layer, with its bias and activation. */
public final class GpuAffine implements GpuLayer {
    private final ConvolutionShape largest;
    private final LayerInput input;
    private final AffineProducts.Epilogue epilogue;
    private final AffineProducts products;
    private final BiasGradient biasGradient;
    private final DeviceBuffer output;
    private final DeviceBuffer inputGradient;

    private GpuAffine(
            ConvolutionShape largest,
            String weights,
            @Nullable String biasName,
            Activation activation,
            LayerInput input,
            DeviceBuffer output,
            GpuContext context) {
        this.largest = largest;
        this.input = input;
        this.output = output;
        WeightLayout.Placement bias = biasName == null ? null : context.layout().of(biasName);
        epilogue = new AffineProducts.Epilogue(bias == null ? -1 : bias.offset(), activation);
        products = AffineProducts.choose(largest, context.layout().of(weights), context);
        long pixels = (long) largest.samples() * largest.outputHeight() * largest.outputWidth();
        biasGradient = new BiasGradient(context, pixels, largest.outputs(), bias, activation);
        inputGradient = context.gradientOf(input);
    }

    static GpuAffine of(Dense spec, LayerInput input, GpuContext context) {
        DeviceBuffer output = context.batchOf(spec.output(input.shape()));
        return dense(spec.name() + ".weight", spec.name() + ".bias", spec.activation(), input, output, context);
    }

    /** A dense layer with these parameters, which writes to {@code output}. */
    public static GpuAffine dense(
            String weights,
            String bias,
            Activation activation,
            LayerInput input,
            DeviceBuffer output,
            GpuContext context) {
        WeightLayout.Placement matrix = context.layout().of(weights);
        var shape = ConvolutionShape.dense(context.capacity(), matrix.rows(), matrix.columns());
        return new GpuAffine(shape, weights, bias, activation, input, output, context);
    }

    static GpuAffine of(Conv spec, LayerInput input, GpuContext context) {
        Shape image = input.shape();
        var shape = new ConvolutionShape(
                context.capacity(),
                image.height(),
                image.width(),
                image.channels(),
                spec.outputs(),
                spec.kernel(),
                spec.stride(),
                spec.padding(),
                spec.groups());
        String bias = spec.bias() ? spec.name() + ".bias" : null;
        DeviceBuffer output = context.batchOf(spec.output(image));
        return new GpuAffine(shape, spec.name() + ".weight", bias, spec.activation(), input, output, context);
    }

    @Override
    public DeviceBuffer output() {
        return output;
    }

    @Override
    public void forward(Commands commands, int samples) {
        products.forward(commands, largest.withSamples(samples), input.values(), epilogue, output);
    }

    @Override
    public DeviceBuffer backward(Commands commands, int samples, DeviceBuffer gradient) {
        ConvolutionShape shape = largest.withSamples(samples);
        biasGradient.compute(commands, shape.outputPixels(), output, gradient);
        products.weightGradient(commands, shape, input.values(), gradient);
        if (input.needsGradient()) products.inputGradient(commands, shape, gradient, inputGradient);
        return inputGradient;
    }
}
