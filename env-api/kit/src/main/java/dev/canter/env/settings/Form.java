package dev.canter.env.settings;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** How one component of a record lies in dotted keys. Each method takes the prefix of that record's keys. */
sealed interface Form permits SingleValue, NestedRecord, NamedEntries, ChosenRecord {
    Object read(String prefix, Map<String, ?> values);

    /** Its keys, given these values; all are fixed if {@code fixed}. */
    Stream<Key> keys(String prefix, Map<String, ?> values, boolean fixed);

    /** The reverse of {@link #read}. */
    void write(String prefix, Object value, Map<String, Object> values);

    /** A value with which the record's constructor can still find fault with the other components. */
    default Optional<Object> standIn() {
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
