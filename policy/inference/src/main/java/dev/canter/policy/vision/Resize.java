package dev.canter.policy.vision;

import dev.canter.policy.layer.Layer;
import dev.canter.policy.layer.LayerContext;
import dev.canter.policy.layer.LayerSpec;
import dev.canter.policy.layer.Shape;

/** Resizes by averaging every pixel that a new one touches, as PyTorch's {@code interpolate(mode="area")} does. */
public record Resize(int height, int width) implements LayerSpec {
    public Resize {
        Sizes.requireAtLeast("a resize", "height", height, 1);
        Sizes.requireAtLeast("a resize", "width", width, 1);
    }

    @Override
    public Shape output(Shape input) {
        return new Shape(height, width, input.channels());
    }

    @Override
    public long workspace(Shape input) {
        return Images.gradientFloats(input) + Images.floats(output(input));
    }

    @Override
    public Layer create(LayerContext context) {
        Shape input = context.input();
        return new BoxMeanLayer(Spans.shares(height, input.height()), Spans.shares(width, input.width()), context);
    }
}
