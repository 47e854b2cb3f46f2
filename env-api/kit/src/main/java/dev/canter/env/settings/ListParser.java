package dev.canter.env.settings;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Splits a list as typed: {@code [64, 64]}, {@code 64,64}, {@code []}, or {@code ['a, b', c]}. */
final class ListParser {
    private static final Pattern ITEM =
            Pattern.compile("\\s*+(?:\"([^\"]*+)\"\\s*+|'([^']*+)'\\s*+|([^,\\[\\]\"'][^,\\[\\]]*+))(?:,|\\z)");

    private ListParser() {}

    static List<String> split(String text) {
        String inner = text.strip();
        if (inner.startsWith("[") && inner.endsWith("]")) {
            inner = inner.substring(1, inner.length() - 1).strip();
        }
        var items = new ArrayList<String>();
        Matcher item = ITEM.matcher(inner);
        for (int at = 0; at < inner.length(); at = item.end()) {
            if (!item.region(at, inner.length()).lookingAt()) {
                throw new ValueType.Mismatch("a list such as [1, 2], in quotes on a command line if it has spaces");
            }
            String quoted = item.group(1) != null ? item.group(1) : item.group(2);
            items.add(quoted != null ? quoted : item.group(3).strip());
        }
        return items;
    }
}
