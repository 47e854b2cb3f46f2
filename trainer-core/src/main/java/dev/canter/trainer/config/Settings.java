package dev.canter.trainer.config;

import dev.canter.common.BadInputException;
import dev.canter.common.validation.Problems;
import dev.canter.env.secrets.SecretNames;
import dev.canter.trainer.yaml.SettingsFile;
import dev.canter.trainer.yaml.SourcedValue;
import dev.canter.trainer.yaml.YamlReader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Settings as the user gave them, not yet checked. They are an immutable list of layers, such as a preset, a file and
 * the command line, and a later layer overrides an earlier one. Each method that adds a layer returns new settings, and
 * throws {@link BadInputException} if the layer cannot be read.
 */
public final class Settings {
    private static final Settings EMPTY = new Settings(List.of());
    private static final String COMMAND_LINE = "the command line";

    private final List<SettingsLayer> layers;

    private Settings(List<SettingsLayer> layers) {
        this.layers = layers;
    }

    public static Settings empty() {
        return EMPTY;
    }

    /** Adds a preset. When a run that started from this preset resumes, the preset is not applied again. */
    public Settings withPreset(String name, String yaml) {
        return withLayer(new SettingsLayer(name, YamlReader.read("preset " + name, yaml)));
    }

    /** Adds a YAML file. Relative paths in it are resolved against the file's folder. */
    public Settings withFile(Path file) {
        var values = new LinkedHashMap<>(YamlReader.read(file.toString(), SettingsFile.read(file)));
        values.replaceAll((_, given) -> new SourcedValue(given.value(), given.origin(), file.resolveSibling("")));
        return withLayer(new SettingsLayer(null, values));
    }

    /** Adds YAML with nested or dotted keys; {@code origin} is what messages call it. */
    public Settings withYaml(String origin, String yaml) {
        return withLayer(new SettingsLayer(null, YamlReader.read(origin, yaml)));
    }

    /** Adds {@code key=value} arguments. A value is all that follows the first {@code =}, as it stands. */
    public Settings withOverrides(List<String> keyEqualsValue) {
        var values = new LinkedHashMap<String, String>();
        var problems = new Problems();
        String lastKey = "";
        for (String argument : keyEqualsValue) {
            int equals = argument.indexOf('=');
            if (equals > 0) {
                lastKey = argument.substring(0, equals).strip();
                values.put(lastKey, argument.substring(equals + 1));
            } else if (SecretNames.isSecret(lastKey, argument)) {
                // The argument is not quoted, since it may be a secret, or the rest of one that contains a space.
                problems.add("an argument after " + lastKey
                        + " is not a setting: write key=value with no spaces, or put the value in quotes");
            } else {
                if (!argument.equals("=")) lastKey = argument;
                problems.add("\"" + argument + "\" is not a setting: write key=value with no spaces, as in seed=2");
            }
        }
        problems.throwIfAny();
        return with(COMMAND_LINE, values);
    }

    /** Adds values by full dotted key: text, or numbers, booleans, enum constants, paths and lists. */
    public Settings with(String origin, Map<String, ?> values) {
        var given = new TreeMap<String, SourcedValue>();
        values.forEach((key, value) -> given.put(
                key, new SourcedValue(value instanceof Collection<?> items ? new ArrayList<>(items) : value, origin)));
        return withLayer(new SettingsLayer(null, given));
    }

    /** These layers, and then those of {@code later}. */
    public Settings and(Settings later) {
        return new Settings(
                Stream.concat(layers.stream(), later.layers.stream()).toList());
    }

    /** The latest value given for {@code key}, unchecked; defaults do not count. */
    public Optional<String> text(String key) {
        for (SettingsLayer layer : layers.reversed()) {
            SourcedValue given = layer.values().get(key);
            if (given != null) return given.text();
        }
        return Optional.empty();
    }

    /** The presets among the layers, in order. */
    public List<String> presetNames() {
        return layers.stream()
                .flatMap(layer -> Stream.ofNullable(layer.preset()))
                .toList();
    }

    /** The keys and sections that any layer marks with {@code secret_keys}. */
    public List<String> secretKeys() {
        return SecretMarks.of(layers).secretKeys();
    }

    /** Every key that is given, sorted. */
    public List<String> keys() {
        return layers.stream()
                .flatMap(layer -> layer.values().keySet().stream())
                .distinct()
                .sorted()
                .toList();
    }

    /** These layers with only the keys that {@code wanted} accepts. */
    public Settings only(Predicate<String> wanted) {
        return new Settings(layers.stream()
                .map(layer -> {
                    var values = new LinkedHashMap<>(layer.values());
                    values.keySet().removeIf(wanted.negate());
                    return new SettingsLayer(layer.preset(), values);
                })
                .toList());
    }

    Settings withoutPresets(List<String> names) {
        return new Settings(layers.stream()
                .filter(layer -> layer.preset() == null || !names.contains(layer.preset()))
                .toList());
    }

    Settings withLayer(SettingsLayer layer) {
        return and(new Settings(List.of(layer)));
    }

    List<SettingsLayer> layers() {
        return layers;
    }
}
