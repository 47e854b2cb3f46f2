package dev.canter.policy.pretrained;

import dev.canter.env.space.ObservationSpace;
import dev.canter.policy.layer.Dense;
import dev.canter.policy.layer.LayerSpec;
import dev.canter.policy.layer.ParameterSpec;
import dev.canter.policy.layer.Sequential;
import dev.canter.policy.spec.InputSpec;
import dev.canter.policy.spec.NetworkSpec;
import dev.canter.policy.spec.TowerSpec;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** The parameters of the layers that encode an image input, without the linear layer that follows them. */
record ImageEncoderWeights(InputSpec input) {
    static List<ImageEncoderWeights> allOf(NetworkSpec network) {
        return network.towers().stream().flatMap(tower -> allOf(tower).stream()).toList();
    }

    static List<ImageEncoderWeights> allOf(TowerSpec tower) {
        return tower.inputs().stream()
                .filter(ImageEncoderWeights::isImage)
                .map(ImageEncoderWeights::new)
                .toList();
    }

    static boolean isImage(InputSpec input) {
        return input.shape().positions() > 1
                && !new ImageEncoderWeights(input).parameters().isEmpty();
    }

    /** The parameters of an input that are not its image encoder's; all of them if it is not an image. */
    static List<ParameterSpec> parametersAfterEncoder(InputSpec input) {
        List<ParameterSpec> all = input.parameters();
        return all.subList(
                isImage(input) ? new ImageEncoderWeights(input).parameters().size() : 0, all.size());
    }

    List<ParameterSpec> parameters() {
        List<LayerSpec> layers = new ArrayList<>(input.frozen().layers());
        layers.addAll(input.encoder().layers());
        if (!layers.isEmpty() && layers.getLast() instanceof Dense) layers.removeLast();
        return new Sequential(layers).parameters(input.shape());
    }

    /** The prefix of its parameters' names, such as {@code actor.rgb.}. */
    String prefix() {
        String first = parameters().getFirst().name();
        String own = "." + input.name() + ".";
        return first.contains(own) ? first.substring(0, first.indexOf(own) + own.length()) : "";
    }

    /** Whether another encoder reads the same observation groups, in any order. */
    boolean readsSameGroups(ImageEncoderWeights other) {
        return Set.copyOf(input.groups()).equals(Set.copyOf(other.input.groups()));
    }

    /** The name of one of this input's parameters in a file where the input has another prefix. */
    String nameInFile(ParameterSpec parameter, String filePrefix) {
        String name = parameter.name();
        return filePrefix + (name.startsWith(prefix()) ? name.substring(prefix().length()) : name);
    }

    /** Loads the parameters. {@code channels} moves the first convolution's weights to this image's channels. */
    void load(TensorTransfer transfer, String filePrefix, ColumnMapping channels) {
        List<ParameterSpec> parameters = parameters();
        for (int i = 0; i < parameters.size(); i++) {
            ParameterSpec parameter = parameters.get(i);
            boolean readsImage = i == 0
                    && parameter.shape().size() == 4
                    && parameter.shape().get(1) == input.shape().channels();
            if (readsImage) transfer.copy(nameInFile(parameter, filePrefix), parameter, channels);
            else transfer.copy(nameInFile(parameter, filePrefix), parameter);
        }
    }

    /** Maps to this image's channels from those of an image that stacks the same groups in {@code order}. */
    ColumnMapping channels(List<String> order, ObservationSpace space) {
        return new ColumnMapping(input.groups().stream()
                .map(group -> new ColumnMapping.Block(
                        order.indexOf(group),
                        space.group(group).width() / input.shape().positions()))
                .toList());
    }
}
