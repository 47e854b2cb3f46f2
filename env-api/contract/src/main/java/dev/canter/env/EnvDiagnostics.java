package dev.canter.env;

import dev.canter.common.internal.Redactor;
import dev.canter.env.space.Group;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Builds {@link VectorEnv#diagnostics()}, which a run stores in its manifest, as JSON values. It never throws. */
final class EnvDiagnostics {
    private EnvDiagnostics() {}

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
            facts.put("backend_type", toJson(env.backendType()));
            facts.put("can_save_state", env.canSaveState());
            List<String> warnings = env.diagnosticWarnings();
            if (!warnings.isEmpty()) facts.put("warnings", toJson(warnings));
            env.tap().probing();
            addProbed(env.probe(), facts);
        } catch (Throwable e) {
            facts.put("available", false);
            facts.put("unavailable_reason", toJson(e.getClass().getSimpleName() + ": " + e.getMessage()));
        }
        return Collections.unmodifiableMap(facts);
    }

    private static void addProbed(Map<String, Object> probed, Map<String, Object> facts) {
        Map<String, Object> optimizations = new TreeMap<>();
        Map<String, Object> details = new TreeMap<>();
        probed.forEach((name, value) -> putJson(value instanceof Optimization ? optimizations : details, name, value));
        facts.put("available", !optimizations.isEmpty());
        if (optimizations.isEmpty()) {
            facts.put("unavailable_reason", "the environment lists no optional optimisations");
        } else {
            facts.put("diagnostics", optimizations);
        }
        if (!details.isEmpty()) facts.put("details", details);
    }

    private static void putJson(Map<String, Object> facts, String name, @Nullable Object value) {
        boolean secret = value instanceof String text && Redactor.isSecret(name, text);
        facts.put(Redactor.redact(name), secret ? Redactor.PLACEHOLDER : toJson(value));
    }

    /** Converts to a JSON value without secrets. An object that JSON cannot hold becomes its text. */
    private static Object toJson(@Nullable Object value) {
        if (value instanceof Optimization optimization) return toJson(optimization.asMap());
        if (value instanceof Boolean) return value;
        if (value instanceof Number number && Double.isFinite(number.doubleValue())) return number;
        if (value instanceof Collection<?> items) {
            return items.stream().map(EnvDiagnostics::toJson).toList();
        }
        if (value instanceof Map<?, ?> map) {
            Map<String, Object> copy = new TreeMap<>();
            map.forEach((key, item) -> putJson(copy, String.valueOf(key), item));
            return copy;
        }
        return Redactor.redact(String.valueOf(value));
    }
}
