package dev.canter.env;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Whether an optional feature of a simulator is in use. It is a value in {@link VectorEnv#probe}.
 *
 * @param disableReason null exactly if it is enabled
 */
public record Optimization(
        boolean requested, boolean enabled, @Nullable String disableReason) {
    public static final Optimization ENABLED = new Optimization(true, true, null);
    public static final Optimization NOT_REQUESTED = new Optimization(false, false, "not requested");

    public Optimization {
        if (enabled ? !requested || disableReason != null : disableReason == null || disableReason.isBlank()) {
            throw new IllegalArgumentException(
                    "an optimisation is either requested and enabled with no reason, or disabled with one");
        }
    }

    /** A feature that was requested, but is not available. */
    public static Optimization disabled(String reason) {
        return new Optimization(true, false, reason);
    }

    Map<String, @Nullable Object> asMap() {
        Map<String, @Nullable Object> map = new LinkedHashMap<>();
        map.put("requested", requested);
        map.put("enabled", enabled);
        map.put("disable_reason", disableReason);
        return Collections.unmodifiableMap(map);
    }
}
