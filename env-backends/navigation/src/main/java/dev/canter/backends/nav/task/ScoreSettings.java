package dev.canter.backends.nav.task;

import dev.canter.backends.nav.scenes.DistanceTo;
import dev.canter.common.validation.Problems;
import dev.canter.config.Setting;

/** The {@code env.score.*} settings: what counts as success, and the reward. */
public record ScoreSettings(
        @Setting(value = "0.2", doc = "A stop within this geodesic distance of the goal is a success.")
        double successDistance,

        @Setting(value = "point", doc = "What the distance to the goal is measured to.")
        DistanceTo distanceTo,

        @Setting(value = "distance_to_goal_reward", doc = "The metric that is added to each reward.")
        Measure rewardMeasure,

        @Setting(value = "-0.01", doc = "Added to the reward of each step.")
        double slackReward,

        @Setting(value = "2.5", doc = "Added to the reward for a success.")
        double successReward) {

    /** The metric that is added to each step's reward. */
    public enum Measure {
        /** The metres by which the goal came nearer. */
        DISTANCE_TO_GOAL_REWARD,
        SUCCESS,
        SPL,
        SOFT_SPL
    }

    public ScoreSettings {
        new Problems()
                .positive("env.score.success_distance", successDistance)
                .require(Double.isFinite(slackReward), "env.score.slack_reward", slackReward, "finite")
                .require(Double.isFinite(successReward), "env.score.success_reward", successReward, "finite")
                .throwIfAny();
    }
}
