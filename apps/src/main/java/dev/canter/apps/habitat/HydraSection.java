package dev.canter.apps.habitat;

import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A section of the composed configuration, such as {@code habitat.task}, with the operations that translate its keys.
 * Their names are relative to the section, and an empty name means the section itself. Each operation marks the keys
 * that it is given as known, so that the {@link Translation} does not refuse them.
 */
record HydraSection(Translation translation, String path) {
    private static final ConfigValue ABSENT = new ConfigValue(null, "Habitat's conventions", false, false, 0);

    HydraSection at(String name) {
        return new HydraSection(translation, key(name));
    }

    String name() {
        return path.substring(path.lastIndexOf('.') + 1);
    }

    /** The subsections, in order. */
    List<HydraSection> children() {
        return translation.entriesUnder(path).keySet().stream()
                .filter(key -> key.length() > path.length())
                .map(key -> key.substring(path.length() + 1).split("\\.", 2)[0])
                .distinct()
                .map(this::at)
                .toList();
    }

    Optional<ConfigValue> value(String name) {
        return translation.read(key(name)).map(value -> value.withKeyInOrigin(key(name)));
    }

    /** Empty if the key is absent or null. */
    String text(String name) {
        return value(name).map(ConfigValue::content).map(String::valueOf).orElse("");
    }

    boolean flag(String name) {
        String text = text(name).toLowerCase(Locale.ROOT);
        if (text.matches("true|yes|on|1")) return true;
        if (!text.matches("false|no|off|0|")) {
            translation.refuse(key(name) + " = " + text(name) + ", but it must be True or False");
        }
        return false;
    }

    /** Empty if the key is absent or null. */
    Optional<List<String>> list(String name) {
        return value(name)
                .map(ConfigValue::content)
                .map(content -> content instanceof List<?> items
                        ? items.stream().map(String::valueOf).toList()
                        : List.of(content.toString()));
    }

    /** Copies keys to Canter's keys of the same names under {@code prefix}. */
    HydraSection copyTo(String prefix, String... names) {
        for (String name : names) copy(name, DefaultsEntry.join(prefix, ".", name));
        return this;
    }

    HydraSection copy(String name, String canterKey) {
        value(name).ifPresent(value -> translation.put(canterKey, value));
        return this;
    }

    /** Sets one of Canter's keys to a computed value. Messages give the key or section {@code name} as its origin. */
    HydraSection derive(String name, String canterKey, Object content) {
        ConfigValue cause = translation.entriesUnder(key(name)).values().stream()
                .max(Comparator.comparingInt(ConfigValue::mergeOrder))
                .orElse(ABSENT);
        translation.put(canterKey, cause.withContent(content).withKeyInOrigin(key(name)));
        return this;
    }

    /** Accepts keys or sections that have no effect in Canter, with a note for each that the user has set. */
    HydraSection ignore(String reason, String... names) {
        for (String name : names) {
            if (consume(name)) translation.note(key(name) + " has no effect: " + reason);
        }
        return this;
    }

    /** Marks a key or a whole section as known, and returns whether the user has set any of it. */
    boolean consume(String name) {
        Map<String, ConfigValue> all = translation.entriesUnder(key(name));
        Stream.concat(Stream.of(key(name)), all.keySet().stream()).forEach(translation::read);
        return all.values().stream().anyMatch(value -> value.isFromUser() && value.content() != null);
    }

    /** Refuses a key unless it is absent, null or one of these. */
    HydraSection allowOnly(String name, String... supported) {
        String text = text(name);
        if (text.isEmpty() || Stream.of(supported).anyMatch(text::equalsIgnoreCase)) return this;
        return refuse(name, supported.length == 0 ? "remove it" : "use " + String.join(" or ", supported));
    }

    /** Refuses a key or section as unsupported. */
    HydraSection refuse(String name, String fix) {
        Map<String, ConfigValue> all = translation.entriesUnder(key(name));
        ConfigValue value = all.getOrDefault(key(name), all.getOrDefault(key(name) + ".type", ABSENT));
        String origin = all.values().stream().findFirst().orElse(ABSENT).origin();
        consume(name);
        translation.refuse(key(name) + (value.content() == null ? "" : " = " + value.content()) + " is not supported: "
                + fix + " (from " + origin + ")");
        return this;
    }

    private String key(String name) {
        return DefaultsEntry.join(path, ".", name);
    }
}
