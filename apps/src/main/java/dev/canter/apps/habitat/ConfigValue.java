package dev.canter.apps.habitat;

import org.jspecify.annotations.Nullable;

/**
 * A value of the composed configuration, and where it came from.
 *
 * @param content text, a list, or null
 * @param origin the file and line, for messages
 * @param isFromUser whether the user wrote it, in a file or on the command line, as opposed to a built-in file
 * @param isFromCommand whether it is on the command line, or in a file that a group override there chose
 * @param mergeOrder is higher for a value that was merged later
 */
record ConfigValue(@Nullable Object content, String origin, boolean isFromUser, boolean isFromCommand, int mergeOrder) {
    ConfigValue withContent(@Nullable Object other) {
        return new ConfigValue(other, origin, isFromUser, isFromCommand, mergeOrder);
    }

    /** Adds Habitat's key to the origin, since later messages name only Canter's key. */
    ConfigValue withKeyInOrigin(String key) {
        return new ConfigValue(content, key + " in " + origin, isFromUser, isFromCommand, mergeOrder);
    }
}
