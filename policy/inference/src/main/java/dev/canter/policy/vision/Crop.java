package dev.canter.policy.vision;

import dev.canter.policy.layer.Layer;
import dev.canter.policy.layer.LayerContext;
import dev.canter.policy.layer.LayerSpec;
import dev.canter.policy.layer.Shape;

/** Keeps the middle of an image: along each side, from {@code side / 2 - kept / 2} with both halves rounded down. */
public record Crop(int height, int width) implements LayerSpec {
    private static final String SUBJECT = "a crop";

    public Crop {
        Sizes.requireAtLeast(SUBJECT, "height", height, 1);
        Sizes.requireAtLeast(SUBJECT, "width", width, 1);
    }

    @Override
    public Shape output(Shape input) {
        Sizes.requireImage(SUBJECT, input, height, width);
        return new Shape(height, width, input.channels());
    }

    @Override
    public long workspace(Shape input) {
        return Images.gradientFloats(input) + Images.floats(output(input));
    }

    @Override
    public Layer create(LayerContext context) {
        Shape input = context.input();
        return new BoxMeanLayer(middle(input.height(), height), middle(input.width(), width), context);
    }

    private static Spans middle(int side, int kept) {
        return Spans.regular(kept, side / 2 - kept / 2, 1, 1);
    }
}
