package dev.canter.trainer.config;

import dev.canter.config.Setting;

/** The {@code rl.agent.*} settings: which agent manager holds the policy, the storage and the updater. */
public record AgentConfig(
        @Setting(value = "single", fixed = true, doc = "The agent manager, by registered name.")
        String type) {}
