package dev.canter.env.settings;

import dev.canter.common.BadInputException;
import dev.canter.common.internal.SnakeCase;
import dev.canter.common.internal.Suggestions;
import dev.canter.config.Setting;
import dev.canter.config.Variants;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Binds a component whose type is an interface. Its key names one of the {@link Variants} that implement the interface,
 * or a record's class. The keys of the chosen record have the same prefix as that key.
 */
record ChosenRecord(String name, Setting setting, Class<?> type) implements ComponentBinding {
    @Override
    public Object read(String prefix, Map<String, ?> values) {
        String choice = choice(prefix, values);
        return Binder.bind(find(choice).orElseThrow(() -> unknown(prefix, choice, values)), prefix, values);
    }

    @Override
    public Stream<Key> keys(String prefix, Map<String, ?> values, boolean fixed) {
        String fullKey = ComponentBinding.join(prefix, name);
        var own = new Key(fullKey, "string", defaultChoice(prefix), setting.doc(), fixed || setting.fixed(), false);
        Stream<Key> chosen = find(choice(prefix, values))
                .map(record -> RecordShape.of(record).keys(prefix, values, own.fixed()))
                .orElseGet(() -> Stream.of(new Key(prefix, Key.UNKNOWN_VARIANT, "", "", false, false)));
        return Stream.concat(Stream.of(own), chosen.map(key -> key.within(setting)));
    }

    @Override
    public void write(String prefix, Object value, Map<String, Object> values) {
        String known = SnakeCase.of(value.getClass().getSimpleName());
        boolean offered = value.getClass().equals(Variants.of(type).get(known));
        values.put(
                ComponentBinding.join(prefix, name),
                offered ? known : value.getClass().getName());
        values.putAll(Binder.values(prefix, (Record) value));
    }

    private String choice(String prefix, Map<String, ?> values) {
        Object given = values.get(ComponentBinding.join(prefix, name));
        return given == null ? defaultChoice(prefix) : given.toString().strip();
    }

    /** Without a declared default, a named entry chooses the variant that has the entry's own name. */
    private String defaultChoice(String prefix) {
        return setting.value().equals(Setting.NESTED) ? prefix.substring(prefix.lastIndexOf('.') + 1) : setting.value();
    }

    private Optional<Class<? extends Record>> find(String choice) {
        Class<? extends Record> offered = Variants.of(type).get(choice);
        if (offered != null) return Optional.of(offered);
        try {
            // The class is not initialised yet: the name may come from a checkpoint, which must not run arbitrary code.
            Class<?> named = Class.forName(choice, false, Thread.currentThread().getContextClassLoader());
            return named.isRecord() && type.isAssignableFrom(named)
                    ? Optional.of(named.asSubclass(Record.class))
                    : Optional.empty();
        } catch (ClassNotFoundException | LinkageError e) {
            return Optional.empty();
        }
    }

    private BadInputException unknown(String prefix, String choice, Map<String, ?> values) {
        String key = ComponentBinding.join(prefix, name);
        Set<String> known = Variants.of(type).keySet();
        String rest = " Known: " + String.join(", ", known) + ". For a " + type.getSimpleName()
                + " record of your own, give its full name and add it with --classpath";
        if (values.get(key) != null) {
            return new BadInputException(key + " = " + choice + ", but there is no such " + name + "."
                    + Suggestions.didYouMean(choice, known) + rest);
        }
        // The entry's name may be a misspelling of another entry's, so those are suggested too.
        String parent = prefix.substring(0, Math.max(0, prefix.lastIndexOf('.')));
        List<String> near = Stream.concat(ComponentBinding.namesUnder(parent, values).stream(), known.stream())
                .filter(other -> !other.equals(choice))
                .toList();
        return new BadInputException(prefix + " needs " + key + "=NAME, as no " + name + " is called " + choice + "."
                + Suggestions.didYouMean(choice, near) + rest);
    }
}
