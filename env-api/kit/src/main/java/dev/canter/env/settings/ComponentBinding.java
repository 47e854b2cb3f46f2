package dev.canter.env.settings;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Maps one component of a record of settings to dotted keys and back, for {@link Binder}. In each method,
 * {@code prefix} is the prefix of that record's keys.
 */
sealed interface ComponentBinding permits SingleValue, NestedRecord, NamedEntries, ChosenRecord {
    Object read(String prefix, Map<String, ?> values);

    /** The component's keys, which can depend on the values. If {@code fixed}, a resume may change none of them. */
    Stream<Key> keys(String prefix, Map<String, ?> values, boolean fixed);

    /** The reverse of {@link #read}. */
    void write(String prefix, Object value, Map<String, Object> values);

    /**
     * A value to use if the given one is bad, so that the record's constructor can still check the other components.
     */
    default Optional<Object> fallbackValue() {
        return Optional.empty();
    }

    static String join(String prefix, String name) {
        return prefix.isEmpty() ? name : prefix + "." + name;
    }

    /** The distinct names that follow {@code prefix} in the keys, in the order of their first appearance. */
    static List<String> namesUnder(String prefix, Map<String, ?> values) {
        return values.keySet().stream()
                .filter(key -> key.startsWith(prefix + "."))
                .map(key -> key.substring(prefix.length() + 1).split("\\.", -1)[0])
                .distinct()
                .toList();
    }
}
