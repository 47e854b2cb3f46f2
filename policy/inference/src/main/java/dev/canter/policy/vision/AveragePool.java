package dev.canter.policy.vision;

import dev.canter.policy.layer.Layer;
import dev.canter.policy.layer.LayerContext;
import dev.canter.policy.layer.LayerSpec;
import dev.canter.policy.layer.Shape;

/** The mean of each channel under a square window. Pixels that no whole window reaches are left out. */
public record AveragePool(int kernel, int stride) implements LayerSpec {
    private static final String SUBJECT = "an average pool";

    public AveragePool {
        SizeChecks.requireAtLeast(SUBJECT, "kernel", kernel, 1);
        SizeChecks.requireAtLeast(SUBJECT, "stride", stride, 1);
    }

    @Override
    public Shape output(Shape input) {
        return SizeChecks.windowOutput(SUBJECT, input, kernel, stride, 0, input.channels());
    }

    @Override
    public long workspace(Shape input) {
        return ImageBuffers.workspace(input, output(input));
    }

    @Override
    public Layer create(LayerContext context) {
        Shape output = output(context.input());
        return new BoxMeanLayer(
                PixelRanges.regular(output.height(), 0, kernel, stride),
                PixelRanges.regular(output.width(), 0, kernel, stride),
                context);
    }
}
