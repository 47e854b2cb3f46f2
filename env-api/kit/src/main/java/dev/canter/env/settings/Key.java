package dev.canter.env.settings;

import dev.canter.config.Setting;

/**
 * Describes one setting, for the code that loads settings and for the manual's table of keys.
 *
 * @param name the full dotted key
 * @param type in the user's words: "integer", "list of numbers", "one of tanh, relu"
 * @param defaultValue as typed on the command line, or {@link Setting#REQUIRED}
 * @param fixed whether a resume must refuse a change
 * @param secret whether its record declares it {@linkplain Setting#secret() secret}
 */
public record Key(String name, String type, String defaultValue, String doc, boolean fixed, boolean secret) {
    /** The {@link #type} of a file's name, which the loader makes absolute. */
    public static final String PATH = "path";

    /** The {@link #type} of a key under which the user names entries. */
    public static final String ENTRIES = "named entries";

    /** The {@link #type} of a prefix whose keys cannot be listed, because it chooses a variant that does not exist. */
    public static final String UNKNOWN_VARIANT = "unknown";

    public boolean required() {
        return defaultValue.equals(Setting.REQUIRED);
    }

    /** This key, made secret if the component that contains it is declared secret. */
    Key within(Setting component) {
        return new Key(name, type, defaultValue, doc, fixed, secret || component.secret());
    }
}
