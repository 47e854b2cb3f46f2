package dev.canter.trainer.config;

import dev.canter.env.guard.NanGuardConfig;
import dev.canter.env.settings.Binder;
import dev.canter.env.settings.Key;
import dev.canter.policy.config.PolicyConfig;
import dev.canter.policy.config.PpoConfig;
import java.util.List;

/** A record class of settings, and the prefix of its keys. */
record ConfigSection(String prefix, Class<? extends Record> type) {
    /** The sections that every run has, in the order of the manual. */
    static final List<ConfigSection> COMMON = List.of(
            new ConfigSection("", RunConfig.class),
            new ConfigSection("env", EnvConfig.class),
            new ConfigSection(NanGuardConfig.PREFIX, NanGuardConfig.class),
            new ConfigSection("policy", PolicyConfig.class),
            new ConfigSection("rl.ppo", PpoConfig.class),
            new ConfigSection("rl.agent", AgentConfig.class),
            new ConfigSection(DdppoConfig.PREFIX, DdppoConfig.class),
            new ConfigSection("rl.preemption", PreemptionConfig.class),
            new ConfigSection("eval", EvalConfig.class),
            new ConfigSection("wb", WandbConfig.class));

    static String prefixOf(Record common) {
        return COMMON.stream()
                .filter(section -> section.type.isInstance(common))
                .findFirst()
                .orElseThrow()
                .prefix;
    }

    List<Key> keys() {
        return Binder.keys(type, prefix);
    }
}
