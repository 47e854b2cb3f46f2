package dev.canter.policy.vision;

import dev.canter.policy.layer.Layer;
import dev.canter.policy.layer.LayerContext;
import dev.canter.policy.layer.LayerSpec;
import dev.canter.policy.layer.Shape;

/** Keeps the centre of an image. Along each side it starts at {@code side / 2 - kept / 2}, in integer division. */
public record Crop(int height, int width) implements LayerSpec {
    private static final String SUBJECT = "a crop";

    public Crop {
        SizeChecks.requireAtLeast(SUBJECT, "height", height, 1);
        SizeChecks.requireAtLeast(SUBJECT, "width", width, 1);
    }

    @Override
    public Shape output(Shape input) {
        SizeChecks.requireImage(SUBJECT, input, height, width);
        return new Shape(height, width, input.channels());
    }

    @Override
    public long workspace(Shape input) {
        return ImageBuffers.workspace(input, output(input));
    }

    @Override
    public Layer create(LayerContext context) {
        Shape input = context.input();
        return new BoxMeanLayer(middle(input.height(), height), middle(input.width(), width), context);
    }

    private static PixelRanges middle(int side, int kept) {
        return PixelRanges.regular(kept, side / 2 - kept / 2, 1, 1);
    }
}
