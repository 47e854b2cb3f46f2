package dev.canter.backends.nav.task;

import dev.canter.backends.nav.episodes.DatasetRequest;
import dev.canter.backends.nav.episodes.DatasetSettings;
import dev.canter.backends.nav.episodes.EpisodeSet;
import dev.canter.backends.nav.episodes.NavTask;
import dev.canter.backends.nav.episodes.OrderSettings;
import dev.canter.backends.nav.floor.AgentBody;
import dev.canter.backends.nav.map.MapSettings;
import dev.canter.backends.nav.scenes.DistanceTo;
import dev.canter.common.validation.Problems;
import dev.canter.config.Setting;
import dev.canter.env.EnvOptions;
import dev.canter.env.space.EnvSpec;
import dev.canter.env.space.ObservationSpace;
import java.util.Locale;

/**
 * The {@code env.*} settings of {@code navigation}. The defaults are PointNav for a blind agent, in generated houses.
 */
public record NavigationSettings(
        @Setting(value = "pointnav", fixed = true, doc = "What the agent is to find.")
        NavTask task,

        @Setting(Setting.NESTED) DatasetSettings dataset,
        @Setting(Setting.NESTED) OrderSettings order,
        @Setting(Setting.NESTED) AgentBody body,
        @Setting(Setting.NESTED) MotionSettings motion,
        @Setting(Setting.NESTED) SenseSettings senses,
        @Setting(Setting.NESTED) ScoreSettings score,
        @Setting(Setting.NESTED) MapSettings map) {

    private static final int TIME_LIMIT = 500;

    public NavigationSettings {
        boolean objects = task == NavTask.OBJECTNAV;
        new Problems()
                .require(
                        objects || score.distanceTo() == DistanceTo.POINT,
                        "env.score.distance_to",
                        "view_points",
                        "point, unless env.task is objectnav")
                .require(
                        objects || !senses.sensors().contains(SenseSettings.Sensor.OBJECTGOAL),
                        "env.senses.sensors",
                        senses.sensors().toString().toLowerCase(Locale.ROOT),
                        "without objectgoal, unless env.task is objectnav")
                .throwIfAny();
    }

    public EnvSpec spec() {
        var observations = new ObservationSpace(
                senses.sensors().stream().map(senses::group).toList());
        return new EnvSpec(observations, motion.space(), TIME_LIMIT, EpisodeScore.METRICS);
    }

    /** Opens the training or the evaluation split, as the options say. */
    public EpisodeSet episodes(EnvOptions options) {
        String split = options.evaluation() ? dataset.evalSplit() : dataset.split();
        return request(split).open();
    }

    DatasetRequest request(String split) {
        return new DatasetRequest(
                dataset,
                split,
                task,
                body,
                score.distanceTo(),
                senses.categories(),
                senses.goalSpec() == SenseSettings.GoalSpec.OBJECT_ID,
                senses.sensors().contains(SenseSettings.Sensor.RGB));
    }
}
