package dev.canter.env.settings;

import dev.canter.common.validation.Problems;
import dev.canter.config.Setting;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Binds a map from names of the user's choice to records. Entries keep the order in which their names first appear. */
record NamedEntries(String name, Setting setting, Class<? extends Record> type) implements ComponentBinding {
    private static final Pattern NAME = Pattern.compile("[A-Za-z_][A-Za-z0-9_-]*");

    @Override
    public Object read(String prefix, Map<String, ?> values) {
        String key = ComponentBinding.join(prefix, name);
        var problems = new Problems();
        Object own = values.get(key);
        if (own != null) {
            problems.add(key + " = " + own + ", but it must hold named entries, as in " + key + ".NAME.KEY=VALUE");
        }
        var entries = new LinkedHashMap<String, Record>();
        for (String entry : ComponentBinding.namesUnder(key, values)) {
            if (NAME.matcher(entry).matches()) {
                problems.collect(() -> entries.put(entry, Binder.bind(type, key + "." + entry, values)));
            } else {
                problems.add(key + "." + entry + " is not a good name: use letters, digits, _ and -, and start with"
                        + " a letter or _");
            }
        }
        problems.throwIfAny();
        return Collections.unmodifiableMap(entries);
    }

    /** If the map is fixed, a resume may not add an entry. Each entry's record decides which of its keys may change. */
    @Override
    public Stream<Key> keys(String prefix, Map<String, ?> values, boolean fixed) {
        String key = ComponentBinding.join(prefix, name);
        return Stream.concat(
                Stream.of(new Key(key, Key.ENTRIES, Setting.NESTED, setting.doc(), fixed || setting.fixed(), false)),
                ComponentBinding.namesUnder(key, values).stream()
                        .flatMap(entry -> RecordShape.of(type).keys(key + "." + entry, values, fixed))
                        .map(inner -> inner.within(setting)));
    }

    @Override
    public void write(String prefix, Object value, Map<String, Object> values) {
        String key = ComponentBinding.join(prefix, name);
        ((Map<?, ?>) value)
                .forEach((entry, record) -> values.putAll(Binder.values(key + "." + entry, (Record) record)));
    }
}
