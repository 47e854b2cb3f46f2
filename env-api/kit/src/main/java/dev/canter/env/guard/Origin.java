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
 * What builds an environment again.
 *
 * @param id its {@code env.id}, or "" if that is not known
 * @param settings its own {@code env.*} keys, with their values as typed
 */
public record Origin(String id, Map<String, String> settings) {
    public static final Origin UNKNOWN = new Origin("", Map.of());

    public Origin {
        settings = Collections.unmodifiableMap(new LinkedHashMap<>(settings));
    }

    /** With a placeholder for each secret among the parameters. */
    public static Origin of(String id, Record parameters) {
        return of(id, parameters, List.of());
    }

    /** The same, where {@code secretKeys} marks further keys or sections as secret. */
    public static Origin of(String id, Record parameters, List<String> secretKeys) {
        Map<String, String> settings = new LinkedHashMap<>();
        SecretSettings.of("env", parameters, secretKeys)
                .toStore(Binder.values("env", parameters))
                .forEach((key, value) -> settings.put(key, typed(value)));
        return new Origin(id, settings);
    }

    private static String typed(Object value) {
        if (value instanceof List<?> items) {
            return items.stream()
                    .map(item -> item instanceof String text ? quoted(text) : typed(item))
                    .collect(Collectors.joining(", ", "[", "]"));
        }
        return value instanceof Enum<?> constant ? constant.name().toLowerCase(Locale.ROOT) : value.toString();
    }

    private static String quoted(String text) {
        return text.contains("\"") ? "'" + text + "'" : '"' + text + '"';
    }
}
