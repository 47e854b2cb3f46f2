package dev.canter.policy.compute;

import java.util.List;

/**
 * What an updater asks of its {@link GradientEngine}.
 *
 * @param losses the engine minimises their sum; losses on the same head are applied in this order
 * @param maxSamples the size of the largest minibatch on this rank
 * @param longestSequence the most steps in a sequence; 1 if samples are learned from one by one
 */
public record EngineConfig(List<Loss> losses, int maxSamples, int longestSequence, double adamEpsilon) {
    public EngineConfig {
        losses = List.copyOf(losses);
    }

    /** The columns that the losses read, each listed once. */
    public List<Column> columns() {
        return losses.stream()
                .flatMap(loss -> loss.columns().stream())
                .distinct()
                .toList();
    }
}
