package dev.canter.trainer.run;

import java.util.List;
import java.util.stream.Stream;

/**
 * A setting in which a resumed run differs from its saved state.
 *
 * @param description how it differs, such as "0.2 -> 0.3" or "added"
 */
public record SettingChange(String key, String description) {
    public boolean keyIs(String... keys) {
        return List.of(keys).contains(key);
    }

    boolean keyStartsWith(String... prefixes) {
        return Stream.of(prefixes).anyMatch(key::startsWith);
    }

    /** The form in which the log and the manifest show it. */
    @Override
    public String toString() {
        return key + ": " + description;
    }
}
