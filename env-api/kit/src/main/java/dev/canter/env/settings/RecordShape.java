package dev.canter.env.settings;

import dev.canter.common.BadInputException;
import dev.canter.common.internal.SnakeCase;
import dev.canter.common.validation.Problems;
import dev.canter.config.Setting;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The canonical constructor and the components of a record of settings, found by reflection and cached. */
record RecordShape(Constructor<?> constructor, List<Component> components) {
    private static final ClassValue<RecordShape> SHAPES = new ClassValue<>() {
        @Override
        protected RecordShape computeValue(Class<?> type) {
            return inspect(type);
        }
    };

    record Component(String name, ComponentBinding binding, Method accessor) {
        Object valueIn(Record settings) {
            try {
                Object value = accessor.invoke(settings);
                if (value != null) return value;
            } catch (ReflectiveOperationException e) {
                throw new IllegalStateException("Cannot call " + accessor, e);
            }
            throw new BadInputException(accessor + " is null, but a setting needs a value");
        }
    }

    static RecordShape of(Class<? extends Record> type) {
        return SHAPES.get(type);
    }

    Stream<Key> keys(String prefix, Map<String, ?> values, boolean fixed) {
        return components.stream().flatMap(component -> component.binding.keys(prefix, values, fixed));
    }

    private static RecordShape inspect(Class<?> type) {
        if (!type.isRecord()) throw new BadInputException(type.getName() + " holds settings, so it must be a record");
        RecordComponent[] declared = type.getRecordComponents();
        Class<?>[] types = Stream.of(declared).map(RecordComponent::getType).toArray(Class<?>[]::new);
        Constructor<?> constructor;
        try {
            constructor = accessible(type, type.getDeclaredConstructor(types));
        } catch (NoSuchMethodException e) {
            throw new IllegalStateException(type + " has no canonical constructor", e);
        }
        var components = new ArrayList<Component>();
        var problems = new Problems();
        for (var component : declared) problems.collect(() -> components.add(inspect(type, component)));
        problems.throwIfAny();
        return new RecordShape(constructor, List.copyOf(components));
    }

    private static Component inspect(Class<?> owner, RecordComponent component) {
        String where = owner.getName() + "." + component.getName();
        Setting setting = component.getAnnotation(Setting.class);
        if (setting == null) {
            throw new BadInputException(
                    where + " has no @Setting: add @Setting(\"its default\"), or @Setting(Setting.REQUIRED)");
        }
        String name = SnakeCase.of(component.getName());
        ComponentBinding binding = bindingOf(component.getGenericType(), name, setting, where);
        return new Component(name, binding, accessible(owner, component.getAccessor()));
    }

    private static ComponentBinding bindingOf(Type declared, String name, Setting setting, String where) {
        Optional<ValueType> single = ValueType.of(declared);
        if (single.isPresent()) {
            if (!setting.value().equals(Setting.REQUIRED)) {
                single.get().read("The default of " + where, setting.value());
            }
            return new SingleValue(name, setting, single.get());
        }
        if (declared instanceof Class<?> type) {
            if (type.isRecord()) return new NestedRecord(name, setting, type.asSubclass(Record.class));
            if (type.isInterface() && !type.getName().startsWith("java.")) return new ChosenRecord(name, setting, type);
        }
        if (declared instanceof ParameterizedType map
                && map.getRawType().equals(Map.class)
                && map.getActualTypeArguments()[0].equals(String.class)
                && map.getActualTypeArguments()[1] instanceof Class<?> entry
                && entry.isRecord()) {
            return new NamedEntries(name, setting, entry.asSubclass(Record.class));
        }
        throw new BadInputException(where + " is a " + declared.getTypeName()
                + ", but a setting must be a boolean, int, long, float, double, String, enum or List of these;"
                + " a record, a Map from String to a record, or an interface of records");
    }

    private static <T extends AccessibleObject> T accessible(Class<?> type, T member) {
        if (member.trySetAccessible()) return member;
        throw new BadInputException("The settings in " + type.getName() + " are out of reach: add `opens "
                + type.getPackageName() + ";` to module " + type.getModule().getName()
                + ", or make the record public and export its package");
    }
}
