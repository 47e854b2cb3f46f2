package dev.canter.policy.learning;

import dev.canter.policy.checkpoint.Resumable;
import java.util.Map;

/** A rollout as an {@link Updater} sees it. Each kind of storage has its own methods by which a trainer fills it. */
public interface Storage extends Resumable {
    Experience experience();

    /** The rollout that has just been collected. */
    Trajectories trajectories();

    /** Fills in the returns and advantages of that rollout. */
    void computeReturns();

    /** Metrics of the last {@link #computeReturns}, which are reported under {@code learner/}. */
    default Map<String, Double> metrics() {
        return Map.of();
    }

    /** Called after a resume that does not continue the episodes from the last step that was learned from. */
    default void forgetEpisodes() {}
}
