package dev.canter.trainer.config;

import dev.canter.common.validation.Problems;
import dev.canter.trainer.yaml.SourcedValue;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Two keys that exclude each other: exactly one of them is set, and the other is -1. */
record ExclusiveKeys(String first, String second) {
    static final ExclusiveKeys LENGTH = new ExclusiveKeys("total_num_steps", "num_updates");
    static final ExclusiveKeys CHECKPOINTS = new ExclusiveKeys("num_checkpoints", "checkpoint_interval");

    private static final long UNSET = -1;

    /** Merges layers, of which later ones win. A layer that sets only one key of a pair unsets the other. */
    static Map<String, SourcedValue> merge(List<SettingsLayer> layers) {
        var merged = new LinkedHashMap<String, SourcedValue>();
        for (SettingsLayer layer : layers) {
            for (var pair : List.of(LENGTH, CHECKPOINTS)) {
                unsetIfGiven(layer.values().get(pair.first), pair.second, merged);
                unsetIfGiven(layer.values().get(pair.second), pair.first, merged);
            }
            merged.putAll(layer.values());
        }
        return merged;
    }

    void check(long firstValue, long secondValue, Problems problems) {
        problems.positiveOrUnset(first, firstValue, "with " + second + " set in its place")
                .positiveOrUnset(second, secondValue, "with " + first + " set in its place");
        if (firstValue > 0 && secondValue > 0) {
            problems.add(second + " = " + secondValue + " and " + first + " = " + firstValue
                    + " are both set, but they exclude each other: remove one, or set it to -1");
        } else if (firstValue == UNSET && secondValue == UNSET) {
            problems.add(first + " and " + second + " are both -1, which means unset: set one of them");
        }
    }

    private static void unsetIfGiven(@Nullable SourcedValue given, String other, Map<String, SourcedValue> merged) {
        if (given == null || given.asLong().orElse(UNSET) == UNSET) return;
        merged.put(other, new SourcedValue(UNSET, given.origin()));
    }
}
