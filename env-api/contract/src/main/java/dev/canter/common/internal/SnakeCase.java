package dev.canter.common.internal;

import java.util.Locale;
import java.util.regex.Pattern;

/** Turns the name of a record or a component into the form that settings use. */
public final class SnakeCase {
    private static final Pattern WORD_BOUNDARY = Pattern.compile("(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])");

    private SnakeCase() {}

    public static String of(String name) {
        return WORD_BOUNDARY.matcher(name).replaceAll("_").toLowerCase(Locale.ROOT);
    }
}
