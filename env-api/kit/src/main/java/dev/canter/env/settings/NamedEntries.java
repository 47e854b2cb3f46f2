package dev.canter.env.settings;

import dev.canter.common.internal.Problems;
import dev.canter.config.Setting;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A component that maps names of the user's choice to records, in the order in which the names first appear. */
record NamedEntries(String name, Setting setting, Class<? extends Record> type) implements Form {
    private static final Pattern NAME = Pattern.compile("[A-Za-z_][A-Za-z0-9_-]*");

    @Override
    public Object read(String prefix, Map<String, ?> values) {
        String key = Form.join(prefix, name);
        var problems = new Problems();
        Object own = values.get(key);
        if (own != null) {
            problems.add(key + " = " + own + ", but it must hold named entries, as in " + key + ".NAME.KEY=VALUE");
        }
        var entries = new LinkedHashMap<String, Record>();
        for (String entry : Form.namesUnder(key, values)) {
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

    /** A fixed map takes no further entry on a resume. What may change within an entry is up to its record. */
    @Override
    public Stream<Key> keys(String prefix, Map<String, ?> values, boolean fixed) {
        String key = Form.join(prefix, name);
        return Stream.concat(
                Stream.of(new Key(key, Key.ENTRIES, Setting.NESTED, setting.doc(), fixed || setting.fixed(), false)),
                Form.namesUnder(key, values).stream()
                        .flatMap(entry -> RecordShape.of(type).keys(key + "." + entry, values, fixed))
                        .map(inner -> inner.within(setting)));
    }

    @Override
    public void write(String prefix, Object value, Map<String, Object> values) {
        ((Map<?, ?>) value)
                .forEach((entry, record) ->
                        values.putAll(Binder.values(Form.join(prefix, name) + "." + entry, (Record) record)));
    }
}
