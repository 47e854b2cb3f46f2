package dev.canter.env.settings;

import dev.canter.common.BadInputException;
import dev.canter.config.Setting;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** A component with one key. */
record SingleValue(String name, Setting setting, ValueType type) implements Form {
    @Override
    public Object read(String prefix, Map<String, ?> values) {
        Key key = key(prefix, false);
        if (!values.containsKey(key.name())) {
            if (!key.required()) return type.read(key.name(), key.defaultValue());
            throw new BadInputException(key.name() + " is required (" + key.type() + "): add " + key.name() + "=VALUE"
                    + (key.doc().isEmpty() ? "" : ". " + key.doc()));
        }
        Object value = values.get(key.name());
        if (value == null) {
            throw new BadInputException(key.name() + " has no value: give it one (" + key.type() + ")"
                    + (key.required() ? "" : ", or leave the key out for the default"));
        }
        return type.read(key.name(), value);
    }

    @Override
    public Stream<Key> keys(String prefix, Map<String, ?> values, boolean fixed) {
        return Stream.of(key(prefix, fixed));
    }

    @Override
    public void write(String prefix, Object value, Map<String, Object> values) {
        values.put(Form.join(prefix, name), value);
    }

    @Override
    public Optional<Object> standIn() {
        return Optional.of(setting.value().equals(Setting.REQUIRED) ? type.sample() : type.read(name, setting.value()));
    }

    private Key key(String prefix, boolean fixed) {
        return new Key(
                Form.join(prefix, name),
                setting.path() ? Key.PATH : type.name(),
                setting.value(),
                setting.doc(),
                fixed || setting.fixed(),
                setting.secret());
    }
}
