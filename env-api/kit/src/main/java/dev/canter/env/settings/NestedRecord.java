package dev.canter.env.settings;

import dev.canter.config.Setting;
import java.util.Map;
import java.util.stream.Stream;

/** Binds a component that is a record. Unless it is inline, its name is added to the prefix of its keys. */
record NestedRecord(String name, Setting setting, Class<? extends Record> type) implements ComponentBinding {
    @Override
    public Object read(String prefix, Map<String, ?> values) {
        return Binder.bind(type, innerPrefix(prefix), values);
    }

    @Override
    public Stream<Key> keys(String prefix, Map<String, ?> values, boolean fixed) {
        return RecordShape.of(type)
                .keys(innerPrefix(prefix), values, fixed || setting.fixed())
                .map(key -> key.within(setting));
    }

    @Override
    public void write(String prefix, Object value, Map<String, Object> values) {
        values.putAll(Binder.values(innerPrefix(prefix), (Record) value));
    }

    private String innerPrefix(String prefix) {
        return setting.value().equals(Setting.INLINE) ? prefix : ComponentBinding.join(prefix, name);
    }
}
