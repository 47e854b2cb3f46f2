package dev.canter.trainer.folder;

import dev.canter.policy.checkpoint.Checkpoint;
import dev.canter.trainer.yaml.YamlReader;
import java.util.List;

/**
 * The metadata that every checkpoint has: its run, its step and update, and its settings.
 *
 * @param settings the resolved settings, as YAML
 */
public record CheckpointHeader(String runId, long steps, long updates, String settings) {
    public static CheckpointHeader of(Checkpoint checkpoint) {
        return new CheckpointHeader(
                checkpoint.text("run_id"),
                Long.parseLong(checkpoint.text("step")),
                Long.parseLong(checkpoint.text("update")),
                settingsOf(checkpoint));
    }

    /**
     * Migrates the settings of format 1, which had no keys for two things that its weights depend on: it clipped
     * inputs, and its robot tasks kept terms that do not fit the model.
     */
    private static String settingsOf(Checkpoint checkpoint) {
        String settings = checkpoint.text("settings");
        if (!"1".equals(checkpoint.metadata().get("format_version"))) return settings;
        // env.id cannot tell: it may be the factory's class name, or a user's own environment called robot.
        boolean isRobotTask = YamlReader.read("the settings in " + checkpoint.source(), settings)
                .keySet()
                .containsAll(List.of("env.keyframe", "env.scale_rewards_by_dt", "env.contact_threshold"));
        return settings + "\npolicy.clip_observations: true\n" + (isRobotTask ? "env.allow_unfit_terms: true\n" : "");
    }

    /** A checkpoint that holds this header and nothing else yet. */
    public Checkpoint newCheckpoint() {
        Checkpoint checkpoint = new Checkpoint();
        checkpoint.put("run_id", runId);
        checkpoint.put("step", Long.toString(steps));
        checkpoint.put("update", Long.toString(updates));
        checkpoint.put("settings", settings);
        return checkpoint;
    }
}
