package dev.canter.policy.pretrained;

import dev.canter.env.space.ObservationSpace;
import dev.canter.policy.spec.InputSpec;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** The image encoders of habitat-baselines, their normalisers, and the linear layers after them. */
final class HabitatImages {
    private final Transfer transfer;
    private final ObservationSpace space;

    HabitatImages(Transfer transfer, ObservationSpace space) {
        this.transfer = transfer;
        this.space = space;
    }

    private boolean has(String prefix) {
        return transfer.file().keySet().stream().anyMatch(name -> name.startsWith(prefix));
    }

    /** What the names of an image's encoder and linear layer start with. */
    private String stem(InputSpec input) {
        HabitatSensor sensor = HabitatSensor.ofImage(input);
        String simple = "net.goal_visual";
        return sensor == HabitatSensor.IMAGEGOAL && has(simple) ? simple : sensor.layer;
    }

    void takeEncoder(Encoder encoder) {
        InputSpec input = encoder.input();
        String from = stem(input) + "_encoder.";
        // The simple network stacks colour before depth, and a ResNet stacks by name.
        Comparator<String> order =
                has(from + "cnn.") ? Comparator.comparing(group -> group.contains("depth")) : Comparator.naturalOrder();
        Columns channels =
                encoder.channels(input.groups().stream().sorted(order).toList(), space);
        encoder.take(transfer, from, channels);
        if (input.normalizer() != null) takeStatistics(from + "running_mean_and_var.", input, channels);
        transfer.expectTaken(name -> name.startsWith(from) && !name.startsWith(from + "cnn.6."));
    }

    private void takeStatistics(String from, InputSpec input, Columns channels) {
        if (!has(from)) {
            FixedStatistics.give(transfer, input, 1);
            return;
        }
        List<Integer> shape = List.of(1, input.shape().channels(), 1, 1);
        Optional<double[]> mean = transfer.take(from + "_mean", shape);
        Optional<double[]> variance = transfer.take(from + "_var", shape);
        Optional<double[]> images = transfer.take(from + "_count", List.of());
        if (mean.isEmpty() || variance.isEmpty() || images.isEmpty()) return;
        // The file counts images, and we count pixels.
        long pixels = (long) Math.clamp(images.get()[0] * input.shape().positions(), 0, 0x1p62);
        transfer.giveStatistics(input, channels.apply(mean.get(), 1), channels.apply(variance.get(), 1), pixels);
    }

    /** Returns the place of the image among the core's inputs. */
    Columns.Block takeLinear(InputSpec input) {
        String stem = stem(input);
        String layer = stem + (has(stem + "_encoder.cnn.") ? "_encoder.cnn.6" : "_fc.1");
        Encoder.rest(input).forEach(parameter -> transfer.copy(layer + HabitatSensor.suffix(parameter), parameter));
        return new Columns.Block(HabitatSensor.ofImage(input).rank(), input.features());
    }
}
