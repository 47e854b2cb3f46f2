package dev.canter.trainer.config;

import dev.canter.common.validation.Problems;
import dev.canter.config.Setting;

/** The {@code rl.preemption.*} settings: how much training is lost at most when a run is killed. */
public record PreemptionConfig(
        @Setting(value = "100", doc = "Updates between saves of the resume state, at most one a second.")
        int saveResumeStateInterval) {
    public PreemptionConfig {
        new Problems()
                .atLeast("rl.preemption.save_resume_state_interval", saveResumeStateInterval, 1)
                .throwIfAny();
    }
}
