package dev.canter.env.settings;

import dev.canter.common.BadInputException;
import dev.canter.common.internal.Problems;
import dev.canter.config.Setting;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Builds records of {@link Setting} components from keys and values, and takes them apart again. */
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
        var unread = new ArrayList<String>();
        var arguments = new ArrayList<Object>();
        for (var component : shape.components()) {
            try {
                arguments.add(component.form().read(prefix, values));
            } catch (BadInputException e) {
                // A stand-in lets the constructor find fault with the other values too.
                e.problems().forEach(problems::add);
                unread.add(Form.join(prefix, component.name()));
                component.form().standIn().ifPresent(arguments::add);
            }
        }
        if (arguments.size() < shape.components().size()) problems.throwIfAny();
        try {
            R bound = type.cast(shape.create(arguments));
            problems.throwIfAny();
            return bound;
        } catch (RecordShape.Refusal refusal) {
            refusal.problems(prefix, shape, unread).forEach(problems::add);
            problems.throwIfAny();
            throw refusal.inWordsOf(prefix);
        }
    }

    /** The record with every setting at its default. */
    public static <R extends Record> R defaults(Class<R> type) {
        return bind(type, "", Map.of());
    }

    /** The record's values by full key, in the order of declaration. {@link #bind} makes an equal record of them. */
    public static Map<String, Object> values(String prefix, Record settings) {
        var values = new LinkedHashMap<String, Object>();
        for (var component : RecordShape.of(settings.getClass()).components()) {
            component.form().write(prefix, component.valueIn(settings), values);
        }
        return Collections.unmodifiableMap(values);
    }

    /** The record's keys, in the order of declaration. */
    public static List<Key> keys(Class<? extends Record> type, String prefix) {
        return keys(type, prefix, Map.of());
    }

    /** The same, with the keys of the entries that {@code values} name and of the records that they choose. */
    public static List<Key> keys(Class<? extends Record> type, String prefix, Map<String, ?> values) {
        return RecordShape.of(type).keys(prefix, values, false).toList();
    }
}
