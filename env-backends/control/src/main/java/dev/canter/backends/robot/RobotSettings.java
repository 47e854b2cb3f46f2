package dev.canter.backends.robot;

import dev.canter.common.validation.Problems;
import dev.canter.config.Setting;
import java.util.Map;

/** The {@code env.*} settings of the environment {@code robot}. Each map holds named entries, in the order written. */
public record RobotSettings(
        @Setting(value = Setting.REQUIRED, path = true, doc = "An MJCF file, builtin:quadruped or builtin:arm.")
        String model,

        @Setting(
                value = "",
                fixed = true,
                doc = "The keyframe that episodes start from, and the default pose; empty is the model's own.")
        String keyframe,

        @Setting(
                value = "",
                doc = "The base body; empty is the first moving body in the tree that the first action drives.")
        String base,

        @Setting(value = "-1", doc = "The seconds of one substep of physics; -1 is the model's.")
        double simDt,

        @Setting(value = "0.02", fixed = true, doc = "The seconds of one step; a whole number of substeps.")
        double ctrlDt,

        @Setting(value = "20", doc = "The time limit of an episode.")
        double maxEpisodeSeconds,

        @Setting(value = "true", doc = "Multiplies rewards by `ctrl_dt`, so that weights count per second.")
        boolean scaleRewardsByDt,

        @Setting(value = "1", doc = "The force, in newtons, above which a body counts as touching something.")
        double contactThreshold,

        @Setting(value = "false", doc = "Keeps terms that do not fit the model, with a warning.")
        boolean allowUnfitTerms,

        @Setting(value = "1", doc = "The threads that step each shard's physics; -1 is one for each CPU.")
        int simThreads,

        @Setting(value = Setting.NESTED, fixed = true, doc = "How the action controls the actuators.")
        Map<String, TermEntry.Action> actions,

        @Setting(Setting.NESTED) Groups observations,

        @Setting(value = Setting.NESTED, doc = "Random goals, such as a velocity to follow.")
        Map<String, TermEntry.Command> commands,

        @Setting(value = Setting.NESTED, doc = "The parts of the reward.")
        Map<String, TermEntry.Reward> rewards,

        @Setting(value = Setting.NESTED, doc = "Reward terms that are only reported.")
        Map<String, TermEntry.Metric> metrics,

        @Setting(value = Setting.NESTED, doc = "What ends an episode early.")
        Map<String, TermEntry.Termination> terminations,

        @Setting(value = Setting.NESTED, doc = "Randomisation and disturbances.")
        Map<String, TermEntry.Event> events,

        @Setting(value = Setting.NESTED, doc = "Schedules that scale other entries.")
        Map<String, TermEntry.Curriculum> curricula) {

    /** The observation groups. */
    public record Groups(
            @Setting(value = Setting.NESTED, fixed = true, doc = "What the policy sees.")
            Map<String, TermEntry.Observation> obs,

            @Setting(value = Setting.NESTED, fixed = true, doc = "What only the critic should see.")
            Map<String, TermEntry.Observation> critic) {}

    public RobotSettings {
        var problems = new Problems()
                .require(
                        simDt == -1 || (simDt > 0 && Double.isFinite(simDt)),
                        "sim_dt",
                        simDt,
                        "above 0, or -1 for the model's")
                .positive("ctrl_dt", ctrlDt)
                .positive("max_episode_seconds", maxEpisodeSeconds)
                .notNegative("contact_threshold", contactThreshold)
                .positiveOrUnset("sim_threads", simThreads, "for one for each CPU");
        if (actions.values().stream().noneMatch(TermEntry::enabled)) {
            problems.add("env.actions needs an entry, such as env.actions.joint_effort.scale=1");
        }
        if (observations.obs.values().stream().noneMatch(TermEntry::enabled)) {
            problems.add("env.observations.obs needs an entry, such as env.observations.obs.joint_position.noise=0");
        }
        problems.throwIfAny();
    }
}
