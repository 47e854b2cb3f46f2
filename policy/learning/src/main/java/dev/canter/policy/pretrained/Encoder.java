package dev.canter.policy.pretrained;

import dev.canter.env.space.ObservationSpace;
import dev.canter.policy.layer.Dense;
import dev.canter.policy.layer.LayerSpec;
import dev.canter.policy.layer.ParameterSpec;
import dev.canter.policy.layer.Sequential;
import dev.canter.policy.spec.InputSpec;
import dev.canter.policy.spec.TowerSpec;
import java.util.ArrayList;
import java.util.List;

/** The layers that read an image, without the linear layer that ends them. */
record Encoder(InputSpec input) {
    static List<Encoder> allOf(TowerSpec tower) {
        return tower.inputs().stream()
                .filter(Encoder::isImage)
                .map(Encoder::new)
                .toList();
    }

    static boolean isImage(InputSpec input) {
        return input.shape().positions() > 1 && !new Encoder(input).parameters().isEmpty();
    }

    /** What an input learns beyond any image encoder. */
    static List<ParameterSpec> rest(InputSpec input) {
        List<ParameterSpec> all = input.parameters();
        return all.subList(isImage(input) ? new Encoder(input).parameters().size() : 0, all.size());
    }

    List<ParameterSpec> parameters() {
        List<LayerSpec> layers = new ArrayList<>(input.frozen().layers());
        layers.addAll(input.encoder().layers());
        if (!layers.isEmpty() && layers.getLast() instanceof Dense) layers.removeLast();
        return new Sequential(layers).parameters(input.shape());
    }

    /** What the names of its parameters start with, such as {@code actor.rgb.}. */
    String prefix() {
        String first = parameters().getFirst().name();
        String own = "." + input.name() + ".";
        return first.contains(own) ? first.substring(0, first.indexOf(own) + own.length()) : "";
    }

    /**
     * Takes its weights from the tensors below {@code from}.
     *
     * @param channels where the file's first layer reads each channel of the image
     */
    void take(Transfer transfer, String from, Columns channels) {
        String prefix = prefix();
        List<ParameterSpec> parameters = parameters();
        for (int i = 0; i < parameters.size(); i++) {
            ParameterSpec parameter = parameters.get(i);
            String name = from
                    + (parameter.name().startsWith(prefix)
                            ? parameter.name().substring(prefix.length())
                            : parameter.name());
            boolean readsImage = i == 0
                    && parameter.shape().size() == 4
                    && parameter.shape().get(1) == input.shape().channels();
            if (readsImage) transfer.copy(name, parameter, channels);
            else transfer.copy(name, parameter);
        }
    }

    /** Where its channels lie in an image that stacks the same groups in {@code order}. */
    Columns channels(List<String> order, ObservationSpace space) {
        return new Columns(input.groups().stream()
                .map(group -> new Columns.Block(
                        order.indexOf(group),
                        space.group(group).width() / input.shape().positions()))
                .toList());
    }
}
