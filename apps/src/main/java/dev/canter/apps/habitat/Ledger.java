package dev.canter.apps.habitat;

import dev.canter.common.internal.Problems;
import dev.canter.common.internal.Suggestions;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Keeps account of a translation: every key of the composed configuration is used, noted or refused. */
final class Ledger {
    private final Map<String, Value> given;
    private final Set<String> asked = new HashSet<>();
    private final Map<String, Value> translated = new LinkedHashMap<>();
    private final List<String> notes = new ArrayList<>();
    private final Problems problems = new Problems();

    Ledger(Map<String, Value> given) {
        this.given = given;
    }

    Node root() {
        return new Node(this, "");
    }

    Optional<Value> take(String key) {
        asked.add(key);
        return Optional.ofNullable(given.get(key));
    }

    /** The key itself and all below it, without taking them. */
    Map<String, Value> under(String key) {
        var found = new LinkedHashMap<>(given);
        found.keySet().removeIf(other -> !(other + ".").startsWith(key + "."));
        return found;
    }

    void put(String ourKey, Value value) {
        translated.put(ourKey, value);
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

    /** Canter's settings by key. Keys outside Habitat's two sections are Canter's own already, and win. */
    Map<String, Value> close() {
        given.forEach((key, value) -> {
            if (asked.contains(key) || value.content() == null) return;
            if (key.matches("habitat(_baselines)?(\\..*)?")) {
                problems.add(key + " is not a key of Habitat's navigation that Canter knows (from " + value.origin()
                        + ")."
                        + Suggestions.didYouMean(
                                key,
                                asked.stream()
                                        .filter(known -> isNear(key, known))
                                        .sorted()
                                        .toList()));
            } else {
                translated.remove(key);
                translated.put(key, value);
            }
        });
        problems.throwIfAny();
        return translated;
    }

    /** Keys are long, so nearness as a whole says little. */
    private static boolean isNear(String typed, String known) {
        String last = typed.substring(typed.lastIndexOf('.') + 1);
        return Suggestions.nearest(last, List.of(known.substring(known.lastIndexOf('.') + 1)))
                .isPresent();
    }
}
