package dev.canter.policy.vision;

import dev.canter.policy.layer.Layer;
import dev.canter.policy.layer.LayerContext;
import dev.canter.policy.layer.LayerSpec;
import dev.canter.policy.layer.Shape;

/** The largest value of each channel under a square window. Padding never counts as the largest. */
public record MaxPool(int kernel, int stride, int padding) implements LayerSpec {
    private static final String SUBJECT = "a max pool";

    public MaxPool {
        Sizes.requireAtLeast(SUBJECT, "padding", padding, 0);
        Sizes.requireAtLeast(SUBJECT, "kernel", kernel, Math.max(1, 2 * padding));
        Sizes.requireAtLeast(SUBJECT, "stride", stride, 1);
    }

    @Override
    public Shape output(Shape input) {
        return Sizes.slide(SUBJECT, input, kernel, stride, padding, input.channels());
    }

    @Override
    public long workspace(Shape input) {
        return Images.gradientFloats(input) + Images.floats(output(input));
    }

    @Override
    public Layer create(LayerContext context) {
        return new MaxPoolLayer(this, context);
    }
}
