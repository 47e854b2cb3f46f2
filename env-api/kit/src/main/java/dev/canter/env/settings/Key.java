package dev.canter.env.settings;

import dev.canter.config.Setting;

/**
 * What the manual and the loader know of one setting.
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

    /** The {@link #type} of a prefix whose keys cannot be told, as the record that it chooses is unknown. */
    public static final String UNJUDGED = "unknown";

    public boolean required() {
        return defaultValue.equals(Setting.REQUIRED);
    }

    /** This key as part of a component that may be secret as a whole. */
    Key within(Setting component) {
        return new Key(name, type, defaultValue, doc, fixed, secret || component.secret());
    }
}
