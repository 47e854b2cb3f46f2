package dev.canter.apps;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Two aligned columns of text. */
final class TextTable {
    private final List<Map.Entry<String, String>> rows = new ArrayList<>();

    TextTable add(String name, String value) {
        rows.add(Map.entry(name, value));
        return this;
    }

    @Override
    public String toString() {
        int width = rows.stream().mapToInt(row -> row.getKey().length()).max().orElse(0) + 2;
        return rows.stream()
                .map(row -> (row.getKey() + " ".repeat(width - row.getKey().length()) + row.getValue()).stripTrailing())
                .collect(Collectors.joining(System.lineSeparator()));
    }
}
