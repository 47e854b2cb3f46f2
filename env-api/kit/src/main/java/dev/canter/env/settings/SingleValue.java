package dev.canter.env.settings;

import dev.canter.common.BadInputException;
import dev.canter.config.Setting;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Binds a component that has one key: a number, boolean, string or enum, or a list of those. */
record SingleValue(String name, Setting setting, ValueType type) implements ComponentBinding {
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
        values.put(ComponentBinding.join(prefix, name), value);
    }

    @Override
    public Optional<Object> fallbackValue() {
        return Optional.of(setting.value().equals(Setting.REQUIRED) ? type.sample() : type.read(name, setting.value()));
    }

    private Key key(String prefix, boolean fixed) {
        String key = ComponentBinding.join(prefix, name);
        String typeName = setting.path() ? Key.PATH : type.name();
        return new Key(key, typeName, setting.value(), setting.doc(), fixed || setting.fixed(), setting.secret());
    }
}
