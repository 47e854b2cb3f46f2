package dev.canter.policy.factory;

import dev.canter.env.settings.Binder;
import dev.canter.policy.config.PolicyConfig;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What habitat-baselines' two policies have in common. */
final class HabitatPolicies {
    private static final Map<String, Object> COMMON = Map.of(
            "policy.shared",
            true,
            "policy.hidden",
            List.of(),
            "policy.stack_images",
            true,
            "policy.encoder_size",
            512,
            "policy.memory",
            "gru",
            "policy.memory_size",
            512);

    private HabitatPolicies() {}

    static Map<String, Object> defaults(Map<String, Object> own) {
        var all = new HashMap<>(COMMON);
        all.putAll(own);
        return all;
    }

    static PolicyConfig with(PolicyConfig config, String key, Object value) {
        var values = new HashMap<>(Binder.values("policy", config));
        values.put("policy." + key, value);
        return Binder.bind(PolicyConfig.class, "policy", values);
    }
}
