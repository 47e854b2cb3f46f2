package dev.canter.env.settings;

import dev.canter.common.BadInputException;
import dev.canter.common.validation.Problems;
import dev.canter.config.Setting;
import java.lang.reflect.InvocationTargetException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Builds records of {@link Setting} components from dotted keys and values, and lists a record's keys and values. */
public final class Binder {
    private Binder() {}

    /**
     * Builds a record from the values of its keys, and from its defaults for the rest. Keys that the record does not
     * declare are left for other records.
     *
     * @param prefix what the record's keys start with, such as {@code rl.ppo}; may be empty
     * @param values by full dotted key: text as typed, or a number, boolean, enum constant, path or list. Named entries
     *     keep the order of this map
     * @throws BadInputException with every value that cannot be read, and all that the record's constructor refuses
     */
    public static <R extends Record> R bind(Class<R> type, String prefix, Map<String, ?> values) {
        var shape = RecordShape.of(type);
        var problems = new Problems();
        var badKeys = new ArrayList<String>();
        var arguments = new ArrayList<Object>();
        for (var component : shape.components()) {
            try {
                arguments.add(component.binding().read(prefix, values));
            } catch (BadInputException e) {
                // With a fallback in its place, the constructor can still check the other values.
                e.problems().forEach(problems::add);
                badKeys.add(ComponentBinding.join(prefix, component.name()));
                component.binding().fallbackValue().ifPresent(arguments::add);
            }
        }
        if (arguments.size() < shape.components().size()) problems.throwIfAny();
        try {
            R bound = type.cast(shape.constructor().newInstance(arguments.toArray()));
            problems.throwIfAny();
            return bound;
        } catch (InvocationTargetException e) {
            Throwable thrown = Objects.requireNonNullElse(e.getCause(), e);
            if (thrown instanceof BadInputException refusal) {
                // A complaint that names a bad key is about its fallback, and not about what the user gave.
                refusal.problems().stream()
                        .map(problem -> withFullKey(problem, prefix, shape))
                        .filter(problem -> Arrays.stream(problem.split(" ")).noneMatch(badKeys::contains))
                        .forEach(problems::add);
            }
            problems.throwIfAny();
            throw constructorFailure(type, prefix, thrown);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("Cannot call " + shape.constructor(), e);
        }
    }

    /** A record that is used under several prefixes starts its messages with only the last part of the key. */
    private static String withFullKey(String problem, String prefix, RecordShape shape) {
        boolean partial = shape.components().stream().anyMatch(own -> problem.startsWith(own.name() + " = "));
        return partial ? ComponentBinding.join(prefix, problem) : problem;
    }

    /** A user's own record is likely to refuse a value with a plain {@link IllegalArgumentException}. */
    private static RuntimeException constructorFailure(Class<?> type, String prefix, Throwable thrown) {
        if (!(thrown instanceof IllegalArgumentException)) {
            return new IllegalStateException("The constructor of " + type.getName() + " failed", thrown);
        }
        String keys = prefix.isEmpty() ? "its settings" : "the " + prefix + ".* settings";
        return new BadInputException(type.getSimpleName() + " refuses " + keys + ": " + thrown.getMessage(), thrown);
    }

    /** The record with every setting at its default. */
    public static <R extends Record> R defaults(Class<R> type) {
        return bind(type, "", Map.of());
    }

    /** The record's values by full key, in the order of declaration. {@link #bind} makes an equal record of them. */
    public static Map<String, Object> values(String prefix, Record settings) {
        var values = new LinkedHashMap<String, Object>();
        for (var component : RecordShape.of(settings.getClass()).components()) {
            component.binding().write(prefix, component.valueIn(settings), values);
        }
        return Collections.unmodifiableMap(values);
    }

    /** The record's keys, in the order of declaration. */
    public static List<Key> keys(Class<? extends Record> type, String prefix) {
        return keys(type, prefix, Map.of());
    }

    /** Also lists the keys of the named entries in {@code values}, and those of the variants that they choose. */
    public static List<Key> keys(Class<? extends Record> type, String prefix, Map<String, ?> values) {
        return RecordShape.of(type).keys(prefix, values, false).toList();
    }
}
