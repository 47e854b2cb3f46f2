package dev.canter.trainer.ver;

import dev.canter.common.validation.Problems;
import dev.canter.config.Setting;

/** The {@code rl.ver.*} settings. */
public record VerConfig(
        @Setting(value = "true", doc = "Lets fast environments supply more of a rollout than slow ones.")
        boolean variableExperience,

        @Setting(value = "2", doc = "Threads that choose actions; never more than there are shards.")
        int numInferenceWorkers,

        @Setting(value = "false", doc = "Collects the next rollout while learning from the last.")
        boolean overlapRolloutsAndLearn) {
    private static final int MAX_WORKERS = 1024;

    public VerConfig {
        Problems.check(
                numInferenceWorkers >= 1 && numInferenceWorkers <= MAX_WORKERS,
                "rl.ver.num_inference_workers",
                numInferenceWorkers,
                "from 1 to " + MAX_WORKERS);
    }
}
