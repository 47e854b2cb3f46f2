package dev.canter.policy.factory;

import dev.canter.env.settings.Binder;
import dev.canter.policy.config.PolicyConfig;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What {@link PointNavBaselinePolicy} and {@link PointNavResNetPolicy}, from habitat-baselines, have in common. */
final class HabitatPolicies {
    private HabitatPolicies() {}

    /** The defaults of both policies, together with one policy's own. */
    static Map<String, Object> defaults(Map<String, Object> own) {
        var all = new HashMap<>(own);
        all.put("policy.shared", true);
        all.put("policy.hidden", List.of());
        all.put("policy.stack_images", true);
        all.put("policy.encoder_size", 512);
        all.put("policy.memory", "gru");
        all.put("policy.memory_size", 512);
        return all;
    }

    /** A copy of the settings with one key, given without {@code policy.}, changed. */
    static PolicyConfig with(PolicyConfig config, String key, Object value) {
        var values = new HashMap<>(Binder.values("policy", config));
        values.put("policy." + key, value);
        return Binder.bind(PolicyConfig.class, "policy", values);
    }
}
