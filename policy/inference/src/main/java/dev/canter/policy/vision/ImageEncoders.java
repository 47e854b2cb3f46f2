package dev.canter.policy.vision;

import dev.canter.common.BadInputException;
import dev.canter.policy.config.Activation;
import dev.canter.policy.layer.LayerSpec;
import dev.canter.policy.layer.Sequential;
import dev.canter.policy.layer.Shape;
import java.util.ArrayList;
import java.util.List;

/**
 * Builds the networks that turn an image into a vector. A parameter has the same shape as in habitat-baselines, and its
 * name is the prefix followed by what comes after {@code visual_encoder.} there.
 */
public final class ImageEncoders {
    /** The smallest side of an image for {@link #simpleCnn}, whose convolutions shrink it to one pixel. */
    private static final int SMALLEST_SIDE = 36;

    /** About how many features a ResNet makes, whatever the size of the image. */
    private static final double COMPRESSED_FEATURES = 2048;

    private ImageEncoders() {}

    /** Three convolutions, flattened. */
    public static Sequential simpleCnn(String prefix, Shape input) {
        SizeChecks.requireImage("encoder " + prefix + "cnn", input, SMALLEST_SIDE, SMALLEST_SIDE);
        return Sequential.of(
                new Conv(prefix + "cnn.0", 32, 8, 4, 0, 1, true, Activation.RELU),
                new Conv(prefix + "cnn.2", 64, 4, 2, 0, 1, true, Activation.RELU),
                new Conv(prefix + "cnn.4", 32, 3, 1, 0, 1, true, Activation.NONE),
                new Flatten());
    }

    /** The names that {@link #resNet} takes. */
    public static List<String> backbones() {
        return ResNetBackbone.ALL.stream().map(ResNetBackbone::name).toList();
    }

    /** Halves the image's size, runs a ResNet backbone, reduces its channels with a convolution, and flattens. */
    public static Sequential resNet(String prefix, String backbone, Shape input) {
        int index = backbones().indexOf(backbone);
        if (index < 0) {
            throw new BadInputException(
                    "there is no backbone named " + backbone + "; use one of " + String.join(", ", backbones()));
        }
        SizeChecks.requireImage("encoder " + prefix + "backbone", input, 2, 2);
        List<LayerSpec> layers = new ArrayList<>();
        layers.add(new AveragePool(2, 2));
        layers.addAll(ResNetBackbone.ALL.get(index).layers(prefix + "backbone."));
        int positions = new Sequential(layers).output(input).positions();
        int channels = Math.max(1, (int) Math.rint(COMPRESSED_FEATURES / positions));
        layers.add(new Conv(prefix + "compression.0", channels, 3, 1, 1, 1, false, Activation.NONE));
        layers.add(new GroupNorm(prefix + "compression.1", 1, Activation.RELU));
        layers.add(new Flatten());
        return new Sequential(layers);
    }
}
