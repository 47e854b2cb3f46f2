package dev.canter.policy.learning;

import dev.canter.policy.checkpoint.Resumable;
import java.util.Map;

/** Holds a rollout. How it is filled is between a storage and its trainer; this is the side that learning sees. */
public interface Storage extends Resumable {
    Experience experience();

    /** The rollout that has just been collected. */
    Trajectories trajectories();

    /** Fills in the returns and advantages of that rollout. */
    void computeReturns();

    /** Figures of the last {@link #computeReturns}, which are reported under {@code learner/}. */
    default Map<String, Double> metrics() {
        return Map.of();
    }

    /** Called after a resume whose next steps do not directly follow the last ones that were learned from. */
    default void forgetEpisodes() {}
}
