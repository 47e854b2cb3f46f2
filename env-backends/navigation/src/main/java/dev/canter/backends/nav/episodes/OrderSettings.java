package dev.canter.backends.nav.episodes;

import dev.canter.common.validation.Problems;
import dev.canter.config.Setting;

/** The {@code env.order.*} settings: how a row goes through its episodes in training. */
public record OrderSettings(
        @Setting(value = "true", doc = "Shuffles scenes and episodes for each pass.")
        boolean shuffle,

        @Setting(value = "true", doc = "Stays in a scene until its episodes run out or a repeat limit is reached.")
        boolean groupByScene,

        @Setting(value = "-1", doc = "Limits each row to this many of its episodes; -1 is all.")
        int numEpisodeSample,

        @Setting(value = "-1", doc = "Changes scene after this many episodes; -1 is never.")
        int maxSceneRepeatEpisodes,

        @Setting(value = "10000", doc = "Changes scene after about this many steps; -1 is never.")
        int maxSceneRepeatSteps,

        @Setting(value = "0.2", doc = "The fraction by which the step limit varies, so that rows do not load together.")
        double stepRepetitionRange) {

    public OrderSettings {
        new Problems()
                .positiveOrUnset("env.order.num_episode_sample", numEpisodeSample, "for all")
                .atLeast("env.order.max_scene_repeat_episodes", maxSceneRepeatEpisodes, -1)
                .atLeast("env.order.max_scene_repeat_steps", maxSceneRepeatSteps, -1)
                .fraction("env.order.step_repetition_range", stepRepetitionRange)
                .throwIfAny();
    }
}
