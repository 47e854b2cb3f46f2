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
 * The value of a setting as the user gave it, unchecked, and where it came from.
 *
 * @param value null for a key with nothing after it
 * @param origin the place as messages show it, such as "run.yaml, line 3"
 * @param folder the folder that a relative path is resolved against
 */
public record SourcedValue(@Nullable Object value, String origin, Path folder) {
    /** Matches a blank, or a name such as {@code builtin:quadruped}. It does not match a Windows drive, as in C:. */
    private static final Pattern NOT_A_FILE = Pattern.compile("[a-z]{2,}:.*|\\s*");

    /** Lets {@link #asLong} parse a number by the same rules as any integer setting. */
    private record LongSetting(@Setting(Setting.REQUIRED) long value) {}

    public SourcedValue(@Nullable Object value, String origin) {
        this(value, origin, Path.of(""));
    }

    /** The value as an absolute path, or unchanged if it does not name a file. */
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

    /** The value, if it is a whole number. */
    public OptionalLong asLong() {
        if (value == null) return OptionalLong.empty();
        try {
            return OptionalLong.of(
                    Binder.bind(LongSetting.class, "", Map.of("value", value)).value());
        } catch (BadInputException e) {
            return OptionalLong.empty();
        }
    }
}
