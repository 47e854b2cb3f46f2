package dev.canter.trainer.run;

import dev.canter.env.settings.Binder;
import dev.canter.trainer.config.Config;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Tells whether the settings that a resume changes make new scores incomparable with the earlier ones. */
public final class ScoreChange {
    /** These {@code eval.*} keys leave an evaluation's result as it is. */
    private static final List<String> NEUTRAL_IN_EVALUATION =
            List.of("eval.interval", "eval.best_", "eval.engine", "eval.device", "eval.video");

    private ScoreChange() {}

    /** Whether the time limit or one of the environment's own settings is among {@link RunPlan#changes}. */
    public static boolean ofTask(Config config, List<String> changes) {
        Set<String> common = Binder.values("env", config.env()).keySet();
        return keys(changes)
                .filter(key -> key.startsWith("env.") && !key.startsWith("env.nan_guard."))
                .anyMatch(key -> key.equals("env.max_episode_steps") || !common.contains(key));
    }

    /** Whether the task changes, or the episodes of the evaluations that pick the best policy. */
    public static boolean ofBest(Config config, List<String> changes) {
        if (ofTask(config, changes)) return true;
        return config.eval().interval() > 0
                && keys(changes)
                        .filter(key -> key.startsWith("eval."))
                        .anyMatch(key -> NEUTRAL_IN_EVALUATION.stream().noneMatch(key::startsWith));
    }

    private static Stream<String> keys(List<String> changes) {
        return changes.stream().map(change -> change.substring(0, change.indexOf(": ")));
    }
}
