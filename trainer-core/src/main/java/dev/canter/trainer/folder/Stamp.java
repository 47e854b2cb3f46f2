package dev.canter.trainer.folder;

import dev.canter.policy.checkpoint.Checkpoint;

/**
 * The metadata that says where every checkpoint comes from.
 *
 * @param settings the resolved settings, as YAML
 */
public record Stamp(String runId, long steps, long updates, String settings) {
    public static Stamp of(Checkpoint checkpoint) {
        return new Stamp(
                checkpoint.text("run_id"),
                Long.parseLong(checkpoint.text("step")),
                Long.parseLong(checkpoint.text("update")),
                settingsOf(checkpoint));
    }

    /** Format 1 had no key for its way of standardising inputs, which its weights depend on. */
    private static String settingsOf(Checkpoint checkpoint) {
        String settings = checkpoint.text("settings");
        boolean isFormat1 = "1".equals(checkpoint.metadata().get("format_version"));
        return isFormat1 ? settings + "\npolicy.clip_observations: true\n" : settings;
    }

    /** A checkpoint that holds this stamp and nothing else yet. */
    public Checkpoint newCheckpoint() {
        Checkpoint checkpoint = new Checkpoint();
        checkpoint.put("run_id", runId);
        checkpoint.put("step", Long.toString(steps));
        checkpoint.put("update", Long.toString(updates));
        checkpoint.put("settings", settings);
        return checkpoint;
    }
}
