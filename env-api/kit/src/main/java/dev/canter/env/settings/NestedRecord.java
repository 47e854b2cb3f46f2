package dev.canter.env.settings;

import dev.canter.config.Setting;
import java.util.Map;
import java.util.stream.Stream;

/** A component that is a record, whose keys lie under the component's name. */
record NestedRecord(String name, Setting setting, Class<? extends Record> type) implements Form {
    @Override
    public Object read(String prefix, Map<String, ?> values) {
        return Binder.bind(type, Form.join(prefix, name), values);
    }

    @Override
    public Stream<Key> keys(String prefix, Map<String, ?> values, boolean fixed) {
        return RecordShape.of(type)
                .keys(Form.join(prefix, name), values, fixed || setting.fixed())
                .map(key -> key.within(setting));
    }

    @Override
    public void write(String prefix, Object value, Map<String, Object> values) {
        values.putAll(Binder.values(Form.join(prefix, name), (Record) value));
    }
}
