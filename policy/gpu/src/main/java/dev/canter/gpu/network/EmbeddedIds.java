package dev.canter.gpu.network;

import dev.canter.env.space.ElementType;
import dev.canter.env.space.ObservationSpace;
import dev.canter.env.space.Observations;
import dev.canter.policy.layer.Embedding;
import dev.canter.policy.spec.InputSpec;
import dev.canter.policy.spec.NetworkSpec;
import dev.canter.policy.spec.TowerSpec;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * An observation group whose values an {@link Embedding} looks up. The host checks them, since a kernel cannot fail.
 */
public record EmbeddedIds(int group, boolean isFloats, Embedding embedding) {
    public static List<EmbeddedIds> of(NetworkSpec network) {
        ObservationSpace space = network.environment().observations();
        List<EmbeddedIds> all = new ArrayList<>();
        for (TowerSpec tower : network.towers()) {
            for (InputSpec input : tower.inputs()) {
                embeddingOf(input, network).ifPresent(embedding -> {
                    for (String name : input.groups()) {
                        boolean floats = space.group(name).type() == ElementType.FLOAT32;
                        all.add(new EmbeddedIds(space.indexOf(name), floats, embedding));
                    }
                });
            }
        }
        return all;
    }

    /** The embedding that reads an input's observations as they are, if there is one. */
    static Optional<Embedding> embeddingOf(InputSpec input, NetworkSpec network) {
        ObservationSpace space = network.environment().observations();
        boolean unchanged = input.normalizer() == null
                && !input.readsPreviousAction()
                && input.groups().stream().allMatch(name -> space.group(name).type() != ElementType.UINT8);
        return Stream.concat(input.frozen().layers().stream(), input.encoder().layers().stream())
                .findFirst()
                .filter(first -> unchanged && first instanceof Embedding)
                .map(Embedding.class::cast);
    }

    /** Throws as the embedding does on the CPU, if the slot has an id that its table lacks. */
    public void check(Observations observations, int slot) {
        int width = observations.width(group);
        for (int i = slot * width; i < (slot + 1) * width; i++) {
            var _ = embedding.toId(
                    isFloats
                            ? observations.floats(group)[i]
                            : (float) observations.ints(group)[i]);
        }
    }
}
