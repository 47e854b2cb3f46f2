package dev.canter.apps.habitat;

import dev.canter.common.internal.Suggestions;
import dev.canter.common.validation.Problems;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Collects the result of translating a composed configuration: Canter's settings, notes and problems. It records which
 * keys were read, so that {@link #finish} can refuse the unknown ones.
 */
final class Translation {
    private final Map<String, ConfigValue> composed;
    private final Set<String> knownKeys = new HashSet<>();
    private final Map<String, ConfigValue> translated = new LinkedHashMap<>();
    private final List<String> notes = new ArrayList<>();
    private final Problems problems = new Problems();

    Translation(Map<String, ConfigValue> composed) {
        this.composed = composed;
    }

    HydraSection root() {
        return new HydraSection(this, "");
    }

    /** Marks the key as known, and returns its value. */
    Optional<ConfigValue> read(String key) {
        knownKeys.add(key);
        return Optional.ofNullable(composed.get(key));
    }

    /** The key itself and all keys below it. It does not mark them as known. */
    Map<String, ConfigValue> entriesUnder(String key) {
        var found = new LinkedHashMap<>(composed);
        found.keySet().removeIf(other -> !(other + ".").startsWith(key + "."));
        return found;
    }

    void put(String canterKey, ConfigValue value) {
        translated.put(canterKey, value);
    }

    void note(String text) {
        notes.add("Note: " + text);
    }

    void refuse(String problem) {
        problems.add(problem);
    }

    List<String> notes() {
        return List.copyOf(notes);
    }

    /** Returns Canter's settings. A key outside Habitat's two sections is Canter's own, and beats a translated one. */
    Map<String, ConfigValue> finish() {
        composed.forEach((key, value) -> {
            if (knownKeys.contains(key) || value.content() == null) return;
            if (key.matches("habitat(_baselines)?(\\..*)?")) {
                List<String> similar = knownKeys.stream()
                        .filter(known -> endsAlike(key, known))
                        .sorted()
                        .toList();
                problems.add(key + " is not a key of Habitat's navigation that Canter knows (from " + value.origin()
                        + ")." + Suggestions.didYouMean(key, similar));
            } else {
                translated.remove(key);
                translated.put(key, value);
            }
        });
        problems.throwIfAny();
        return translated;
    }

    /** Compares only the last parts, because long keys with the same prefix all look alike. */
    private static boolean endsAlike(String typed, String known) {
        String last = typed.substring(typed.lastIndexOf('.') + 1);
        return Suggestions.nearest(last, List.of(known.substring(known.lastIndexOf('.') + 1)))
                .isPresent();
    }
}
