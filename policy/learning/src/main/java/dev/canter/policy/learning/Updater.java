package dev.canter.policy.learning;

import dev.canter.policy.checkpoint.Resumable;
import java.util.Map;

/** Improves a policy from a rollout whose returns are known. */
public interface Updater extends Resumable {
    /** The scheduled learning rate and clip range of one update. */
    record Rates(double learningRate, double clip) {}

    /**
     * Learns from the rollout in the storage.
     *
     * @return the learner's metrics by name, without the {@code learner/} prefix
     */
    Map<String, Double> update(Storage storage, Rates rates);

    /** The learning rate that the next update would start with. An adaptive updater may ignore the schedule. */
    default double learningRate(Rates rates) {
        return rates.learningRate();
    }
}
