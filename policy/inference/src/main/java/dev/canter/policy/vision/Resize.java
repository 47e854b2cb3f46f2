package dev.canter.policy.vision;

import dev.canter.policy.layer.Layer;
import dev.canter.policy.layer.LayerContext;
import dev.canter.policy.layer.LayerSpec;
import dev.canter.policy.layer.Shape;

/** Resizes an image, as PyTorch's {@code interpolate(mode="area")} does: a pixel is the mean of those it overlaps. */
public record Resize(int height, int width) implements LayerSpec {
    public Resize {
        SizeChecks.requireAtLeast("a resize", "height", height, 1);
        SizeChecks.requireAtLeast("a resize", "width", width, 1);
    }

    @Override
    public Shape output(Shape input) {
        return new Shape(height, width, input.channels());
    }

    @Override
    public long workspace(Shape input) {
        return ImageBuffers.workspace(input, output(input));
    }

    @Override
    public Layer create(LayerContext context) {
        Shape input = context.input();
        return new BoxMeanLayer(
                PixelRanges.equalParts(height, input.height()), PixelRanges.equalParts(width, input.width()), context);
    }
}
