package dev.canter.transport.ranks;

import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;

/** The environment variables that a launcher has set. A missing or malformed one gives a {@link LaunchException}. */
record LauncherVariables(Map<String, String> environment) {
    Optional<String> text(String name) {
        return Optional.ofNullable(environment.get(name)).filter(value -> !value.isBlank());
    }

    boolean has(String name) {
        return text(name).isPresent();
    }

    String required(String name) {
        return text(name)
                .orElseThrow(() -> new LaunchException(name + " is not set, though other variables of its launcher are."
                        + " Let the launcher's environment through, or add --ranks 1 to train alone"));
    }

    long number(String name, long min, long max) {
        try {
            long value = Long.parseLong(required(name).strip());
            if (value >= min && value <= max) {
                return value;
            }
        } catch (NumberFormatException _) {
            // This gets the same message as a number that is out of range.
        }
        throw malformed(name, "a whole number from " + min + (max >= Integer.MAX_VALUE ? " up" : " to " + max));
    }

    int count(String name) {
        return (int) number(name, 1, Integer.MAX_VALUE);
    }

    OptionalInt optionalCount(String name) {
        return has(name) ? OptionalInt.of(count(name)) : OptionalInt.empty();
    }

    long id(String name) {
        return number(name, 0, Long.MAX_VALUE);
    }

    LaunchException malformed(String name, String expected) {
        return new LaunchException("%s is \"%s\", but must be %s. Leave it to the launcher to set, or unset it"
                .formatted(name, required(name), expected));
    }
}
