package dev.canter.apps.habitat;

import dev.canter.common.BadInputException;
import dev.canter.common.internal.Suggestions;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Resolves OmegaConf's interpolations: {@code ${a.b}} becomes the value of that key, and
 * {@code ${oc.env:NAME,fallback}} the value of an environment variable. The limits stop references that are circular or
 * grow exponentially.
 */
final class Interpolation {
    private static final Pattern REFERENCE = Pattern.compile("\\$\\{([^${}]*)}");
    private static final Pattern VARIABLE = Pattern.compile("oc\\.env:\\s*(\\w+)\\s*(?:,\\s*(.*))?");
    private static final int MAX_DEPTH = 32;
    private static final int MAX_REFERENCES = 10_000;
    private static final int MAX_LENGTH = 100_000;

    private final Map<String, ConfigValue> values;
    private int references;

    private Interpolation(Map<String, ConfigValue> values) {
        this.values = values;
    }

    static Map<String, ConfigValue> resolve(Map<String, ConfigValue> values) {
        var interpolation = new Interpolation(values);
        var resolved = new LinkedHashMap<String, ConfigValue>();
        values.forEach((key, value) -> {
            // The section "hydra" uses other resolvers, and Canter ignores it.
            Object content = key.startsWith("hydra.") ? value.content() : interpolation.expand(key, value.content(), 0);
            resolved.put(key, value.withContent(content));
        });
        return resolved;
    }

    private @Nullable Object expand(String key, @Nullable Object content, int depth) {
        if (content instanceof List<?> items) {
            return items.stream().map(item -> expand(key, item, depth)).toList();
        }
        if (!(content instanceof String text)) return content;
        if (text.equals("???")) throw refusal(key, "is required; give it a value");
        Matcher reference = REFERENCE.matcher(text);
        if (reference.matches()) return lookUp(key, reference.group(1).strip(), depth);
        var expanded = new StringBuilder();
        for (reference.reset(); reference.find(); ) {
            String value = String.valueOf(lookUp(key, reference.group(1).strip(), depth));
            reference.appendReplacement(expanded, Matcher.quoteReplacement(value));
            if (expanded.length() > MAX_LENGTH) {
                throw refusal(key, "grows past " + MAX_LENGTH + " characters; shorten it");
            }
        }
        return reference.appendTail(expanded).toString();
    }

    private @Nullable Object lookUp(String key, String name, int depth) {
        if (depth > MAX_DEPTH || ++references > MAX_REFERENCES) {
            throw refusal(key, "refers to itself, or to too much; write the value out");
        }
        Matcher variable = VARIABLE.matcher(name);
        if (variable.matches()) {
            String value = System.getenv().getOrDefault(variable.group(1), variable.group(2));
            if (value == null) throw refusal(key, "needs the variable " + variable.group(1) + "; set it");
            return value;
        }
        if (name.contains(":")) {
            String resolver = name.substring(0, name.indexOf(':'));
            throw refusal(key, "uses the resolver " + resolver + ", which is not supported; write the value out");
        }
        String target = absolute(name, key);
        ConfigValue found = values.get(target);
        if (found == null) {
            String suggestion = Suggestions.didYouMean(target, values.keySet());
            throw refusal(key, "refers to " + target + ", which has no single value." + suggestion);
        }
        return expand(target, found.content(), depth + 1);
    }

    /** Each leading dot goes up one level from the key. */
    private static String absolute(String name, String key) {
        if (!name.startsWith(".")) return name;
        String parent = key.substring(0, Math.max(0, key.lastIndexOf('.')));
        return name.startsWith("..")
                ? absolute(name.substring(1), parent)
                : DefaultsEntry.join(parent, ".", name.substring(1));
    }

    private BadInputException refusal(String key, String problem) {
        return new BadInputException(Objects.requireNonNull(values.get(key)).origin() + ": " + key + " " + problem);
    }
}
