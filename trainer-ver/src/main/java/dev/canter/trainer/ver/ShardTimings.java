package dev.canter.trainer.ver;

import dev.canter.trainer.spi.ShardWorker;
import java.util.List;
import java.util.Map;

/**
 * A sample of a shard's own phase timings. Reading them allocates, so it is done about once in each rollout, after a
 * step that ended an episode. Only such a step includes the time of a reset.
 */
final class ShardTimings {
    private Map<String, Double> latest = Map.of();
    private boolean sampled;
    private boolean due = true;

    /** The inference worker that holds the shard calls this after each step. */
    void sample(ShardWorker shard, boolean reset) {
        if (sampled && !(due && reset)) return;
        latest = shard.timings();
        sampled = true;
        due = !reset;
    }

    /** Adds the means over the shards to {@code scalars}, and asks for new samples. The rollout must be closed. */
    static void drain(List<ShardTimings> shards, Map<String, Double> scalars) {
        scalars.put("timing/env/step_env_ms", mean(shards, "step_core_ms") + mean(shards, "update_state_ms"));
        scalars.put("timing/env/reset_env_ms", mean(shards, "reset_done_ms"));
        scalars.put(
                "timing/env/process_actions_ms", mean(shards, "action_validate_ms") + mean(shards, "apply_action_ms"));
        for (ShardTimings shard : shards) shard.due = true;
    }

    private static double mean(List<ShardTimings> shards, String phase) {
        return shards.stream()
                .filter(shard -> shard.sampled)
                .mapToDouble(shard -> shard.latest.getOrDefault(phase, 0.0))
                .average()
                .orElse(0);
    }
}
