package dev.canter.env.guard;

import dev.canter.env.settings.Binder;
import dev.canter.env.settings.SecretSettings;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * The name and settings of an environment. A dump stores them, so that {@link Replay} can build it again.
 *
 * @param id its {@code env.id}, or "" if that is not known
 * @param settings its own {@code env.*} keys, with their values written as on a command line
 */
public record Origin(String id, Map<String, String> settings) {
    public static final Origin UNKNOWN = new Origin("", Map.of());

    public Origin {
        settings = Collections.unmodifiableMap(new LinkedHashMap<>(settings));
    }

    /** Takes the settings from an environment's parameters, with a placeholder for each secret. */
    public static Origin of(String id, Record parameters) {
        return of(id, parameters, List.of());
    }

    /** Like {@link #of(String, Record)}, and also treats the keys and sections in {@code secretKeys} as secret. */
    public static Origin of(String id, Record parameters, List<String> secretKeys) {
        Map<String, String> settings = new LinkedHashMap<>();
        SecretSettings.of("env", parameters, secretKeys)
                .toStore(Binder.values("env", parameters))
                .forEach((key, value) -> settings.put(key, asText(value)));
        return new Origin(id, settings);
    }

    private static String asText(Object value) {
        if (value instanceof List<?> items) {
            return items.stream()
                    .map(item -> item instanceof String text ? quoted(text) : asText(item))
                    .collect(Collectors.joining(", ", "[", "]"));
        }
        return value instanceof Enum<?> constant ? constant.name().toLowerCase(Locale.ROOT) : value.toString();
    }

    private static String quoted(String text) {
        return text.contains("\"") ? "'" + text + "'" : '"' + text + '"';
    }
}
