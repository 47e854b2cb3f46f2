package dev.canter.env;

import dev.canter.common.internal.Redactor;
import dev.canter.common.internal.SecretNames;
import dev.canter.env.space.Group;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Describes an environment for the manifest of a run, as plain JSON values. It never throws. */
final class Diagnostics {
    private Diagnostics() {}

    static Map<String, Object> of(VectorEnv env, Optimization pinning) {
        Map<String, Object> facts = new LinkedHashMap<>();
        facts.put("backend_type", env.getClass().getName());
        facts.put(
                "observations",
                env.spec().observations().groups().stream().map(Group::toString).toList());
        facts.put("actions", env.spec().actions().toString());
        facts.put("max_episode_steps", env.spec().maxEpisodeSteps());
        if (pinning.requested()) {
            facts.put("cpu_ids", env.shard().options().cpuIds());
            facts.put("cpu_pinning", pinning.asMap());
        }
        try {
            facts.put("backend_type", plain(env.backendType()));
            facts.put("can_save_state", env.canSaveState());
            List<String> warnings = env.diagnosticWarnings();
            if (!warnings.isEmpty()) facts.put("warnings", plain(warnings));
            env.tap().probing();
            addProbed(env.probe(), facts);
        } catch (Throwable e) {
            facts.put("available", false);
            facts.put("unavailable_reason", plain(e.getClass().getSimpleName() + ": " + e.getMessage()));
        }
        return Collections.unmodifiableMap(facts);
    }

    private static void addProbed(Map<String, Object> probed, Map<String, Object> facts) {
        Map<String, Object> optimizations = new TreeMap<>();
        Map<String, Object> details = new TreeMap<>();
        probed.forEach((name, value) -> putPlain(value instanceof Optimization ? optimizations : details, name, value));
        facts.put("available", !optimizations.isEmpty());
        if (optimizations.isEmpty()) {
            facts.put("unavailable_reason", "the environment lists no optional optimisations");
        } else {
            facts.put("diagnostics", optimizations);
        }
        if (!details.isEmpty()) facts.put("details", details);
    }

    private static void putPlain(Map<String, Object> facts, String name, @Nullable Object value) {
        boolean secret = value instanceof String text && SecretNames.isSecret(name, text);
        facts.put(Redactor.redact(name), secret ? Redactor.PLACEHOLDER : plain(value));
    }

    /** What JSON has no form for becomes text, and text loses its secrets. */
    private static Object plain(@Nullable Object value) {
        if (value instanceof Optimization optimization) return plain(optimization.asMap());
        if (value instanceof Boolean) return value;
        if (value instanceof Number number && Double.isFinite(number.doubleValue())) return number;
        if (value instanceof Collection<?> items) {
            return items.stream().map(Diagnostics::plain).toList();
        }
        if (value instanceof Map<?, ?> map) {
            Map<String, Object> copy = new TreeMap<>();
            map.forEach((key, item) -> putPlain(copy, String.valueOf(key), item));
            return copy;
        }
        return Redactor.redact(String.valueOf(value));
    }
}
