package dev.canter.env.settings;

import dev.canter.config.Setting;
import java.util.Map;
import java.util.stream.Stream;

/** Binds a component that is a record. The component's name is added to the prefix of that record's keys. */
record NestedRecord(String name, Setting setting, Class<? extends Record> type) implements ComponentBinding {
    @Override
    public Object read(String prefix, Map<String, ?> values) {
        return Binder.bind(type, ComponentBinding.join(prefix, name), values);
    }

    @Override
    public Stream<Key> keys(String prefix, Map<String, ?> values, boolean fixed) {
        return RecordShape.of(type)
                .keys(ComponentBinding.join(prefix, name), values, fixed || setting.fixed())
                .map(key -> key.within(setting));
    }

    @Override
    public void write(String prefix, Object value, Map<String, Object> values) {
        values.putAll(Binder.values(ComponentBinding.join(prefix, name), (Record) value));
    }
}
