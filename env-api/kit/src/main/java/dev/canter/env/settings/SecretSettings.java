package dev.canter.env.settings;

import static dev.canter.common.internal.Redactor.PLACEHOLDER;

import dev.canter.common.BadInputException;
import dev.canter.common.internal.Redactor;
import dev.canter.common.validation.Problems;
import dev.canter.env.secrets.Credentials;
import dev.canter.env.secrets.SecretFilter;
import dev.canter.env.secrets.SecretNames;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Decides which settings are secret, and makes copies of settings that are safe to store and show. A whole value is
 * secret if its {@link dev.canter.config.Setting} says so, if the user lists its key in {@code secret_keys}, or if the
 * key's name suggests it. In any other value only credentials are, such as a URL's password.
 */
public final class SecretSettings {
    /** The key of the setting in which users list further keys and sections as secret. Its items are called marks. */
    public static final String MARKS = "secret_keys";

    /** A secret is looked for in other settings only from this length on, as a shorter one may occur by chance. */
    private static final int SHORTEST_COPY = 8;

    private final Map<String, Key> keys = new LinkedHashMap<>();
    private final List<String> marks;

    /**
     * A key that is not among {@code keys} is judged by its name and value alone.
     *
     * @param marks keys, and sections of keys, that the user has marked as secret
     */
    public SecretSettings(Collection<Key> keys, List<String> marks) {
        keys.forEach(key -> this.keys.put(key.name(), key));
        this.marks = List.copyOf(marks);
    }

    /** For the keys of one record. */
    public static SecretSettings of(String prefix, Record settings, List<String> marks) {
        return new SecretSettings(Binder.keys(settings.getClass(), prefix, Binder.values(prefix, settings)), marks);
    }

    /** Whether a mark names this key or a section that it lies in. */
    public static boolean covers(String mark, String key) {
        return key.equals(mark) || key.startsWith(mark + ".");
    }

    /** Whether all or part of a value has been replaced by the placeholder. */
    public static boolean isHidden(@Nullable Object value) {
        return String.valueOf(value).contains(PLACEHOLDER);
    }

    /**
     * Refuses settings that still hold the placeholder of a secret, as those loaded from a run's files may.
     *
     * @throws BadInputException with each key that must be given again
     */
    public static void requireGiven(Map<String, ?> values) {
        var problems = new Problems();
        values.forEach((key, value) -> {
            if (!isHidden(value)) return;
            String what = value.equals(PLACEHOLDER) ? " is a secret" : " = " + value + " holds a secret";
            problems.add(key + what + ", which Canter does not save: give the whole value again, as " + key + "=VALUE");
        });
        problems.throwIfAny();
    }

    /**
     * Registers the secrets among these values with the {@link Redactor}, which removes them from messages and logs.
     */
    public void register(Map<String, ?> values) {
        secretsIn(values).forEach(SecretFilter::register);
    }

    /** The values with a placeholder for each secret, also where another setting repeats it. */
    public Map<String, Object> hide(Map<String, Object> values) {
        // Plain words and numbers are not looked for in other settings, where they could occur by chance.
        Set<String> copies = secretsIn(values)
                .filter(secret -> secret.length() >= SHORTEST_COPY && !secret.matches("[a-z_]*|[\\d.E-]*"))
                .collect(Collectors.toSet());
        var hidden = new LinkedHashMap<>(values);
        hidden.replaceAll((key, value) -> isSecret(key, value) ? PLACEHOLDER : hideParts(value, copies));
        return hidden;
    }

    /**
     * Like {@link #hide}, but leaves out secrets that have their default values, so that a resume need not ask for
     * them.
     */
    public Map<String, Object> toStore(Map<String, Object> values) {
        Map<String, Object> stored = hide(values);
        values.forEach((key, value) -> {
            Key declared = keys.get(key);
            if (declared == null || !declared.defaultValue().equals(value.toString())) return;
            if (isHidden(stored.get(key)) && !isLastOfEntry(key, stored.keySet())) stored.remove(key);
        });
        return stored;
    }

    /** A named entry exists only through its keys, so it must keep one. */
    private boolean isLastOfEntry(String key, Set<String> stored) {
        return keys.values().stream()
                .filter(map -> map.type().equals(Key.ENTRIES) && key.startsWith(map.name() + "."))
                .map(map -> key.substring(0, key.indexOf('.', map.name().length() + 1) + 1))
                .anyMatch(entry -> stored.stream().noneMatch(other -> other.startsWith(entry) && !other.equals(key)));
    }

    private boolean isSecret(String key, Object value) {
        List<String> items = items(key, value);
        if (key.equals(MARKS) || items.stream().allMatch(String::isEmpty)) return false;
        Key declared = keys.get(key);
        if ((declared != null && declared.secret()) || marks.stream().anyMatch(mark -> covers(mark, key))) return true;
        // A path or an enum constant is not a secret, even under a key such as token_file.
        boolean mayHoldOne = declared == null
                || !(declared.type().equals(Key.PATH) || declared.type().contains("one of "));
        return mayHoldOne && items.stream().anyMatch(item -> SecretNames.isSecret(key, item));
    }

    private static Object hideParts(Object value, Set<String> copies) {
        if (value instanceof String text) {
            BitSet secret = Credentials.inSetting(text);
            secret.or(SecretFilter.occurrences(text, copies));
            return SecretFilter.replace(text, secret);
        }
        if (!(value instanceof List<?> items)) return value;
        List<String> texts = items.stream().map(String::valueOf).toList();
        var hidden = new ArrayList<Object>();
        for (int i = 0; i < items.size(); i++) {
            Object item = items.get(i);
            hidden.add(followsSecretOption(texts, i) ? PLACEHOLDER : item == null ? "" : hideParts(item, copies));
        }
        return List.copyOf(hidden);
    }

    /** Whether an item is the value of a secret option, as in {@code [--password, VALUE]}. */
    private static boolean followsSecretOption(List<String> items, int index) {
        return index > 0
                && items.get(index - 1).matches("--?[\\w.-]+")
                && !items.get(index).startsWith("-")
                && SecretNames.isSecret(items.get(index - 1), items.get(index));
    }

    private Stream<String> secretsIn(Map<String, ?> values) {
        Stream.Builder<String> secrets = Stream.builder();
        values.forEach((key, value) -> {
            if (value == null) return;
            boolean whole = isSecret(key, value);
            List<String> items = items(key, value);
            for (int i = 0; i < items.size(); i++) {
                if (whole || followsSecretOption(items, i)) secrets.add(items.get(i));
                credentialsIn(items.get(i)).forEach(secrets);
            }
        });
        return secrets.build().filter(secret -> !isHidden(secret));
    }

    /** The credentials and their parts, since a simulator may quote only the password of {@code user:password}. */
    private static Stream<String> credentialsIn(String text) {
        Stream.Builder<String> credentials = Stream.builder();
        BitSet found = Credentials.inSetting(text);
        for (int start = found.nextSetBit(0); start >= 0; start = found.nextSetBit(found.nextClearBit(start))) {
            String credential = text.substring(start, found.nextClearBit(start));
            credentials.add(credential);
            credentials.add(credential.replaceFirst("^[^:/ ]*[:/ ]", ""));
            credentials.add(credential.split("[&;#]", 2)[0]);
        }
        return credentials.build();
    }

    /** The text of a value, or of each item of a list. The list may be bound already, or still be one text. */
    private List<String> items(String key, Object value) {
        if (value instanceof Collection<?> items) {
            return items.stream().map(item -> Objects.toString(item, "")).toList();
        }
        Key declared = keys.get(key);
        if (declared == null || !declared.type().startsWith("list")) return List.of(value.toString());
        try {
            return ListParser.split(value.toString());
        } catch (ValueType.Mismatch refusedWhenItIsBound) {
            return List.of(value.toString());
        }
    }
}
