package dev.canter.backends.nav.task;

import dev.canter.env.EnvOptions;
import dev.canter.env.Outcome;
import dev.canter.env.Shard;
import dev.canter.env.VectorEnv;
import dev.canter.env.settings.Binder;
import dev.canter.env.space.Actions;
import java.util.HashMap;
import java.util.Map;

/** One row of the navigation environment, driven by hand. */
final class EnvDriver {
    static final Map<String, Object> OBJECTNAV = Map.of(
            "env.task",
            "objectnav",
            "env.body.height",
            0.88,
            "env.body.radius",
            0.18,
            "env.motion.turn_angle",
            30,
            "env.motion.allow_sliding",
            false,
            "env.senses.sensors",
            "gps,objectgoal",
            "env.score.distance_to",
            "view_points",
            "env.score.success_distance",
            0.1);

    final NavigationSettings settings;
    final VectorEnv env;
    private final Actions actions;

    EnvDriver(Map<String, ?> keys, EnvOptions options) {
        settings = Binder.bind(NavigationSettings.class, "env", keys);
        env = new NavigationFactory().create(settings, new Shard(1, options));
        env.setAutoReset(false);
        actions = new Actions(env.spec().actions(), 1);
    }

    /** In the episodes of evaluation. */
    EnvDriver(Map<String, ?> keys) {
        this(keys, new EnvOptions(1).forEvaluation(1));
    }

    static Map<String, Object> and(Map<String, ?> some, Map<String, ?> more) {
        Map<String, Object> all = new HashMap<>(some);
        all.putAll(more);
        return all;
    }

    NavigationEnv row() {
        return (NavigationEnv) env.visible(0).orElseThrow();
    }

    EnvDriver begin(long episode) {
        env.resetToEpisode(0, episode);
        return this;
    }

    EnvDriver act(int... choices) {
        for (int choice : choices) {
            actions.discrete()[0] = choice;
            env.step(actions);
        }
        return this;
    }

    EnvDriver drive(float linear, float angular) {
        actions.continuous()[0] = linear;
        actions.continuous()[1] = angular;
        env.step(actions);
        return this;
    }

    boolean isRunning() {
        return env.state().outcome(0) == Outcome.RUNNING;
    }

    EnvDriver follow() {
        BaselineAgents.followShortestPath(row().episode, settings).forEach(this::act);
        return this;
    }

    EnvDriver seek() {
        while (isRunning()) act(BaselineAgents.seekGoal(sensor("pointgoal_with_gps_compass"), settings));
        return this;
    }

    float[] sensor(String name) {
        return env.state().observations().floats(name);
    }

    double shortest() {
        return row().episode.startDistance();
    }

    /** Of the episode that has just ended. */
    double metric(String name) {
        return env.state().metrics()[env.spec().metrics().indexOf(name)];
    }
}
