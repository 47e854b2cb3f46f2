package dev.canter.trainer.yaml;

import dev.canter.common.BadInputException;
import dev.canter.config.Setting;
import dev.canter.env.settings.Binder;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A value as it was given, null for a key with nothing after it, and where: "run.yaml, line 3".
 *
 * @param folder where a relative path starts
 */
public record SourcedValue(@Nullable Object value, String origin, Path folder) {
    /** A name such as {@code builtin:quadruped}. A drive has a single letter. */
    private static final Pattern NOT_A_FILE = Pattern.compile("[a-z]{2,}:.*|\\s*");

    private record Whole(@Setting(Setting.REQUIRED) long value) {}

    public SourcedValue(@Nullable Object value, String origin) {
        this(value, origin, Path.of(""));
    }

    /** The value as a path that holds in any working folder, or as it is if it names no file. */
    public @Nullable Object absolutePath() {
        if (value == null
                || value instanceof Collection
                || NOT_A_FILE.matcher(value.toString()).matches()) {
            return value;
        }
        try {
            return folder.resolve(value.toString()).toAbsolutePath().normalize().toString();
        } catch (InvalidPathException e) {
            return value;
        }
    }

    public Optional<String> text() {
        return Optional.ofNullable(value)
                .map(given -> given instanceof Enum<?> constant
                        ? constant.name().toLowerCase(Locale.ROOT)
                        : given.toString());
    }

    /** The value, if it reads as a whole number. */
    public OptionalLong whole() {
        if (value == null) return OptionalLong.empty();
        try {
            return OptionalLong.of(
                    Binder.bind(Whole.class, "", Map.of("value", value)).value());
        } catch (BadInputException e) {
            return OptionalLong.empty();
        }
    }
}
