package dev.canter.apps.habitat;

import dev.canter.common.BadInputException;
import dev.canter.trainer.yaml.YamlDocument;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One of Hydra's command-line overrides: {@code a.b=value} for a key, or {@code group/path=option} for a group.
 *
 * @param prefix {@code +} or {@code ++} to add, {@code ~} to remove, or empty
 */
record HydraOverride(String text, String prefix, String key, String value) {
    static final String ORIGIN = "the command line";

    private static final Pattern FORM = Pattern.compile("(\\+{0,2}|~)([^\\s=+~][^\\s=]*)(?:=(.*))?", Pattern.DOTALL);

    static HydraOverride parse(String text) {
        Matcher form = FORM.matcher(text);
        if (!form.matches() || (form.group(3) == null && !form.group(1).equals("~"))) {
            throw new BadInputException("\"" + text
                    + "\" is not an override: write key=value with no spaces, as in "
                    + "habitat_baselines.num_environments=4");
        }
        return new HydraOverride(text, form.group(1), form.group(2), Objects.requireNonNullElse(form.group(3), ""));
    }

    boolean isGroupOverride() {
        return key.contains("/") || key.contains("@");
    }

    boolean removes() {
        return prefix.equals("~");
    }

    boolean appends() {
        return prefix.equals("+");
    }

    /** The keys that it sets, which are several if its value is a mapping. */
    Map<String, @Nullable Object> values() {
        var values = new LinkedHashMap<String, @Nullable Object>();
        // Null, lists, mappings and quoted text are YAML. Habitat's [*] and {split} only look like it.
        if (value.matches("(?s)null|[\\[{\"'].*") && !value.matches("\\[\\s*\\*\\s*]|\\{split}.*")) {
            YamlDocument.parse("the override of " + key, "_: " + value)
                    .entries()
                    .forEach((name, entry) -> values.put(key + name.substring(1), entry.value()));
        } else {
            values.put(key, value);
        }
        return values;
    }
}
