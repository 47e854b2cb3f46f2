package dev.canter.trainer.config;

import dev.canter.config.Setting;

/** The {@code wb.*} settings: the project and names under which {@code writer_type=wb} logs to Weights and Biases. */
public record WandbConfig(
        @Setting(value = "", doc = "The W&B project; empty lets W&B choose.")
        String projectName,

        @Setting(value = "", doc = "The W&B user or team.") String entity,

        @Setting(value = "", doc = "The group of runs, such as the seeds of one experiment.")
        String group,

        @Setting(value = "", doc = "The name under which W&B shows the run.")
        String runName) {}
