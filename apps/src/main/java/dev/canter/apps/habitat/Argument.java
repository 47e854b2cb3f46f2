package dev.canter.apps.habitat;

import dev.canter.common.BadInputException;
import dev.canter.trainer.yaml.YamlDocument;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One argument of the command line: {@code a.b=v} with any of {@code +}, {@code ++} and {@code ~}, or a group's. */
record Argument(String text, String sign, String key, String value) {
    static final String ORIGIN = "the command line";

    private static final Pattern FORM = Pattern.compile("(\\+{0,2}|~)([^\\s=+~][^\\s=]*)(?:=(.*))?", Pattern.DOTALL);

    static Argument parse(String text) {
        Matcher form = FORM.matcher(text);
        if (!form.matches() || (form.group(3) == null && !form.group(1).equals("~"))) {
            throw new BadInputException("\"" + text
                    + "\" is not an override: write key=value with no spaces, as in "
                    + "habitat_baselines.num_environments=4");
        }
        return new Argument(text, form.group(1), form.group(2), Objects.requireNonNullElse(form.group(3), ""));
    }

    boolean namesGroup() {
        return key.contains("/") || key.contains("@");
    }

    boolean removes() {
        return sign.equals("~");
    }

    boolean appends() {
        return sign.equals("+");
    }

    /** The keys that it sets, which are several if its value is a mapping. */
    Map<String, @Nullable Object> values() {
        var values = new LinkedHashMap<String, @Nullable Object>();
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
