package dev.canter.trainer.yaml;

import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;

/** Writes dotted keys as nested YAML, from which {@link YamlReader} and other YAML parsers read the same values. */
public final class YamlWriter {
    private static final String INDENT = "  ";

    /** A longer value is continued on a new line, to stay far below the reader's limit on the length of a line. */
    private static final int FOLD_AT = 4000;

    /** Text that needs no quotes, because no parser would read it as a number, a boolean or null. */
    private static final Pattern PLAIN =
            Pattern.compile("(?!(?i:null|true|false|yes|no|on|off|y|n)$)[A-Za-z_/][\\w./-]{0,200}");

    private YamlWriter() {}

    public static String write(Map<String, Object> values) {
        var yaml = new StringBuilder();
        write(values, "", yaml);
        return yaml.toString();
    }

    /** One value, as it would stand after its key. */
    public static String inline(Object value) {
        return format(value, INDENT);
    }

    private static void write(Map<String, Object> values, String indent, StringBuilder yaml) {
        var sections = new LinkedHashMap<String, Map<String, Object>>();
        values.forEach((key, value) -> {
            int dot = key.indexOf('.');
            if (dot < 0) {
                yaml.append(indent + inline(key) + ": " + format(value, indent + INDENT) + "\n");
            } else {
                sections.computeIfAbsent(key.substring(0, dot), _ -> new LinkedHashMap<>())
                        .put(key.substring(dot + 1), value);
            }
        });
        sections.forEach((name, section) -> {
            yaml.append(indent + inline(name) + ":\n");
            write(section, indent + INDENT, yaml);
        });
    }

    private static String format(Object value, String indent) {
        return switch (value) {
            case String text -> PLAIN.matcher(text).matches() ? text : quote(text, indent);
            case Enum<?> constant -> format(constant.name().toLowerCase(Locale.ROOT), indent);
            case List<?> items -> list(items, indent);
            // YAML 1.1 parsers read a number as text if its exponent has no sign.
            case Double _, Float _ ->
                value.toString().replace("E-", "e-").replace("E", "e+").replace("Infinity", ".inf");
            default -> value.toString();
        };
    }

    private static String list(List<?> items, String indent) {
        List<String> texts = items.stream().map(item -> format(item, indent)).toList();
        String line = String.join(", ", texts);
        return "[" + (line.length() <= FOLD_AT ? line : String.join(",\n" + indent, texts)) + "]";
    }

    private static String quote(String text, String indent) {
        var quoted = new StringBuilder("\"");
        int lineStart = 0;
        for (int character : text.codePoints().toArray()) {
            if (quoted.length() - lineStart > FOLD_AT) {
                lineStart = quoted.append("\\\n").append(indent).length();
                if (character == ' ') quoted.append('\\');
            }
            if (character == '"' || character == '\\') {
                quoted.append('\\').appendCodePoint(character);
            } else if ((character >= ' ' && character <= '~') || Character.isLetterOrDigit(character)) {
                quoted.appendCodePoint(character);
            } else if (Character.isBmpCodePoint(character)) {
                quoted.append("\\u").append(HexFormat.of().toHexDigits((char) character));
            } else {
                quoted.append("\\U").append(HexFormat.of().toHexDigits(character));
            }
        }
        return quoted.append('"').toString();
    }
}
