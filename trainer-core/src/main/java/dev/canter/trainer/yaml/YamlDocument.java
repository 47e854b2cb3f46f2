package dev.canter.trainer.yaml;

import dev.canter.common.BadInputException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Any YAML file, such as one of Habitat's, read with the same limits and error messages as a settings file. Unlike in
 * settings, lists may hold mappings.
 *
 * @param entries by dotted key, in the order of the text
 */
public record YamlDocument(String text, Map<String, Entry> entries) {
    /**
     * A value and where it came from, such as "run.yaml, line 3".
     *
     * @param value text, or a list of values and of maps by dotted key; null for nothing and for an empty mapping
     */
    public record Entry(@Nullable Object value, String origin) {}

    /** Throws {@link BadInputException} if it cannot be read. */
    public static YamlDocument read(Path file) {
        return parse(file.toString(), SettingsFile.read(file));
    }

    /** {@code origin} is what messages call the text. */
    public static YamlDocument parse(String origin, String text) {
        var entries = new LinkedHashMap<String, Entry>();
        YamlReader.read(origin, text, true)
                .forEach((key, given) -> entries.put(key, new Entry(given.value(), given.origin())));
        return new YamlDocument(text, Collections.unmodifiableMap(entries));
    }
}
