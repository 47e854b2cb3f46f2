package dev.canter.trainer.config;

import dev.canter.env.guard.NanGuardConfig;
import dev.canter.env.settings.Binder;
import dev.canter.env.settings.Key;
import dev.canter.policy.config.PolicyConfig;
import dev.canter.policy.config.PpoConfig;
import java.util.List;

/** A record of settings, and what its keys start with. */
record Section(String prefix, Class<? extends Record> type) {
    /** The sections that every run has, in the order of the manual. */
    static final List<Section> COMMON = List.of(
            new Section("", RunConfig.class),
            new Section("env", EnvConfig.class),
            new Section(NanGuardConfig.PREFIX, NanGuardConfig.class),
            new Section("policy", PolicyConfig.class),
            new Section("rl.ppo", PpoConfig.class),
            new Section("rl.agent", AgentConfig.class),
            new Section(DdppoConfig.PREFIX, DdppoConfig.class),
            new Section("rl.preemption", PreemptionConfig.class),
            new Section("eval", EvalConfig.class),
            new Section("wb", WandbConfig.class));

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
