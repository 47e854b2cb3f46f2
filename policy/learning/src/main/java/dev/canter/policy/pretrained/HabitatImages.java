package dev.canter.policy.pretrained;

import dev.canter.env.space.ObservationSpace;
import dev.canter.policy.spec.InputSpec;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** For {@link HabitatSource}: loads the image encoders, their normalisers, and the linear layers that follow them. */
final class HabitatImages {
    private final TensorTransfer transfer;
    private final ObservationSpace space;

    HabitatImages(TensorTransfer transfer, ObservationSpace space) {
        this.transfer = transfer;
        this.space = space;
    }

    private boolean has(String prefix) {
        return transfer.file().keySet().stream().anyMatch(name -> name.startsWith(prefix));
    }

    /** What the names of an image's encoder and linear layer start with. */
    private String filePrefix(InputSpec input) {
        HabitatSensor sensor = HabitatSensor.ofImage(input);
        String simple = "net.goal_visual";
        return sensor == HabitatSensor.IMAGEGOAL && has(simple) ? simple : sensor.layer;
    }

    void loadEncoder(ImageEncoderWeights encoder) {
        InputSpec input = encoder.input();
        String from = filePrefix(input) + "_encoder.";
        // Habitat's simple CNN stacks colour before depth. Its ResNet stacks the cameras in the order of their names.
        Comparator<String> order =
                has(from + "cnn.") ? Comparator.comparing(group -> group.contains("depth")) : Comparator.naturalOrder();
        ColumnMapping channels =
                encoder.channels(input.groups().stream().sorted(order).toList(), space);
        encoder.load(transfer, from, channels);
        if (input.normalizer() != null) loadStatistics(from + "running_mean_and_var.", input, channels);
        transfer.requireUsed(name -> name.startsWith(from) && !name.startsWith(from + "cnn.6."));
    }

    private void loadStatistics(String from, InputSpec input, ColumnMapping channels) {
        if (!has(from)) {
            transfer.assignFixedStatistics(input, 1);
            return;
        }
        List<Integer> shape = List.of(1, input.shape().channels(), 1, 1);
        Optional<double[]> mean = transfer.read(from + "_mean", shape);
        Optional<double[]> variance = transfer.read(from + "_var", shape);
        Optional<double[]> images = transfer.read(from + "_count", List.of());
        if (mean.isEmpty() || variance.isEmpty() || images.isEmpty()) return;
        // Habitat's count is of images, and Canter's is of pixels.
        long pixels = (long) Math.clamp(images.get()[0] * input.shape().positions(), 0, 0x1p62);
        transfer.assignStatistics(input, channels.apply(mean.get(), 1), channels.apply(variance.get(), 1), pixels);
    }

    /** Loads the linear layer after an image's encoder, and returns where its outputs are among the memory's inputs. */
    ColumnMapping.Block loadLinear(InputSpec input) {
        String prefix = filePrefix(input);
        String layer = prefix + (has(prefix + "_encoder.cnn.") ? "_encoder.cnn.6" : "_fc.1");
        ImageEncoderWeights.parametersAfterEncoder(input)
                .forEach(parameter -> transfer.copy(layer + HabitatSensor.suffix(parameter), parameter));
        return new ColumnMapping.Block(HabitatSensor.ofImage(input).fileOrder(), input.features());
    }
}
