package dev.canter.env.settings;

import dev.canter.common.BadInputException;
import dev.canter.common.internal.Problems;
import dev.canter.common.internal.SnakeCase;
import dev.canter.config.Setting;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** What reflection tells of a record of settings. */
record RecordShape(Constructor<?> constructor, List<Component> components) {
    private static final ClassValue<RecordShape> SHAPES = new ClassValue<>() {
        @Override
        protected RecordShape computeValue(Class<?> type) {
            return inspect(type);
        }
    };

    record Component(String name, Form form, Method accessor) {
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

    /** What a record's constructor threw. */
    static final class Refusal extends Exception {
        private final Class<?> type;
        private final Throwable thrown;

        private Refusal(Class<?> type, Throwable thrown) {
            super(thrown);
            this.type = type;
            this.thrown = thrown;
        }

        /**
         * The problems that are not about the stand-in of an {@code unread} key. A record that does not know its place
         * starts them with its own part of the key, to which the prefix is added.
         */
        List<String> problems(String prefix, RecordShape shape, List<String> unread) {
            if (!(thrown instanceof BadInputException bad)) return List.of();
            return bad.problems().stream()
                    .map(problem -> shape.components.stream().anyMatch(own -> problem.startsWith(own.name + " = "))
                            ? Form.join(prefix, problem)
                            : problem)
                    .filter(problem -> Arrays.stream(problem.split(" ")).noneMatch(unread::contains))
                    .toList();
        }

        /** A user's own record is likely to refuse a value with a plain {@link IllegalArgumentException}. */
        RuntimeException inWordsOf(String prefix) {
            if (!(thrown instanceof IllegalArgumentException)) {
                return new IllegalStateException("The constructor of " + type.getName() + " failed", thrown);
            }
            String keys = prefix.isEmpty() ? "its settings" : "the " + prefix + ".* settings";
            return new BadInputException(
                    type.getSimpleName() + " refuses " + keys + ": " + thrown.getMessage(), thrown);
        }
    }

    static RecordShape of(Class<? extends Record> type) {
        return SHAPES.get(type);
    }

    Stream<Key> keys(String prefix, Map<String, ?> values, boolean fixed) {
        return components.stream().flatMap(component -> component.form.keys(prefix, values, fixed));
    }

    Object create(List<Object> arguments) throws Refusal {
        try {
            return constructor.newInstance(arguments.toArray());
        } catch (InvocationTargetException e) {
            throw new Refusal(constructor.getDeclaringClass(), Objects.requireNonNullElse(e.getCause(), e));
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("Cannot call " + constructor, e);
        }
    }

    private static RecordShape inspect(Class<?> type) {
        if (!type.isRecord()) throw new BadInputException(type.getName() + " holds settings, so it must be a record");
        RecordComponent[] declared = type.getRecordComponents();
        Constructor<?> constructor;
        try {
            constructor = opened(
                    type,
                    type.getDeclaredConstructor(Arrays.stream(declared)
                            .map(RecordComponent::getType)
                            .toArray(Class<?>[]::new)));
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
        return new Component(
                name, formOf(component.getGenericType(), name, setting, where), opened(owner, component.getAccessor()));
    }

    private static Form formOf(Type declared, String name, Setting setting, String where) {
        Optional<ValueType> single = ValueType.of(declared);
        if (single.isPresent()) {
            if (!setting.value().equals(Setting.REQUIRED)) {
                single.get().read("The default of " + where, setting.value());
            }
            return new SingleValue(name, setting, single.get());
        }
        return switch (declared) {
            case Class<?> type when type.isRecord() -> new NestedRecord(name, setting, type.asSubclass(Record.class));
            case Class<?> type
            when type.isInterface() && !type.getName().startsWith("java.") -> new ChosenRecord(name, setting, type);
            case ParameterizedType map
            when map.getRawType().equals(Map.class)
                    && map.getActualTypeArguments()[0].equals(String.class)
                    && map.getActualTypeArguments()[1] instanceof Class<?> entry
                    && entry.isRecord() -> new NamedEntries(name, setting, entry.asSubclass(Record.class));
            default ->
                throw new BadInputException(where + " is a " + declared.getTypeName()
                        + ", but a setting must be a boolean, int, long, float, double, String, enum or List of these;"
                        + " a record, a Map from String to a record, or an interface of records");
        };
    }

    private static <T extends AccessibleObject> T opened(Class<?> type, T member) {
        if (member.trySetAccessible()) return member;
        throw new BadInputException("The settings in " + type.getName() + " are out of reach: add `opens "
                + type.getPackageName() + ";` to module " + type.getModule().getName()
                + ", or make the record public and export its package");
    }
}
