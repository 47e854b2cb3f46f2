package dev.canter.trainer.yaml;

import dev.canter.common.BadInputException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Map;

/**
 * Any YAML file, such as one of Habitat's, read with the same limits and error messages as a settings file.
 *
 * @param entries by dotted key, in the order of the text. A value is text, or a list of values and of maps by dotted
 *     key. It is null for a key without a value, and for an empty mapping
 */
public record YamlDocument(String text, Map<String, SourcedValue> entries) {
    /** Throws {@link BadInputException} if the file cannot be read. */
    public static YamlDocument read(Path file) {
        return parse(file.toString(), SettingsFile.read(file));
    }

    /** {@code origin} is what messages call the text. */
    public static YamlDocument parse(String origin, String text) {
        return new YamlDocument(text, Collections.unmodifiableMap(YamlReader.read(origin, text, true)));
    }
}
