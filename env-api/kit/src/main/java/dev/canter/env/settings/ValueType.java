package dev.canter.env.settings;

import dev.canter.common.BadInputException;
import dev.canter.common.internal.Redactor;
import dev.canter.common.internal.Suggestions;
import java.io.File;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;

/**
 * Parses the values of one type of setting. Java values are converted to text first, so they obey the same rules as
 * what a user types.
 *
 * @param name what the manual and messages call the type
 * @param sample any value of the type
 * @param reader converts a value, and takes its key for messages
 */
record ValueType(String name, Object sample, BiFunction<String, Object, Object> reader) {
    private static final int LONGEST_ECHO = 80;
    private static final List<Class<?>> SCALARS =
            List.of(CharSequence.class, Character.class, Number.class, Boolean.class, Path.class, File.class);

    /** A value that is not of its type; the message ends the sentence "it must be ...". */
    static final class Mismatch extends RuntimeException {
        Mismatch(String expectation) {
            super(expectation);
        }
    }

    static Optional<ValueType> of(Type type) {
        if (type instanceof ParameterizedType generic && generic.getRawType().equals(List.class)) {
            return ofScalar(generic.getActualTypeArguments()[0]).map(ValueType::listOf);
        }
        return ofScalar(type);
    }

    Object read(String key, Object value) {
        try {
            return reader.apply(key, value);
        } catch (Mismatch e) {
            throw new BadInputException(key + " = " + echo(value) + ", but it must be " + e.getMessage());
        }
    }

    private static Optional<ValueType> ofScalar(Type type) {
        if (!(type instanceof Class<?> plain)) return Optional.empty();
        if (plain.isEnum() && plain.getEnumConstants().length > 0) return Optional.of(ofEnum(plain));
        return Optional.ofNullable(
                switch (plain.getName()) {
                    case "boolean", "java.lang.Boolean" -> scalar("boolean", false, ValueType::parseBoolean);
                    case "int", "java.lang.Integer" -> scalar("integer", 1, NumberParser::parseInt);
                    case "long", "java.lang.Long" -> scalar("integer", 1L, NumberParser::parseLong);
                    case "float", "java.lang.Float" -> scalar("number", 1f, NumberParser::parseFloat);
                    case "double", "java.lang.Double" -> scalar("number", 1d, NumberParser::parseDouble);
                    case "java.lang.String" -> scalar("string", "", text -> text);
                    default -> null;
                });
    }

    private static ValueType scalar(String name, Object sample, Function<String, Object> parser) {
        return new ValueType(name, sample, (key, value) -> parser.apply(textOf(value, name)));
    }

    private static String textOf(Object value, String typeName) {
        if (value instanceof Enum<?> constant) return constant.name().toLowerCase(Locale.ROOT);
        if (SCALARS.stream().anyMatch(type -> type.isInstance(value))) return value.toString();
        if (value instanceof Collection) throw new Mismatch("a single value (" + typeName + "), not a list");
        throw new Mismatch("text, a number, a boolean, an enum constant, a path or a list, not a "
                + value.getClass().getTypeName());
    }

    private static Boolean parseBoolean(String text) {
        return switch (text.strip().toLowerCase(Locale.ROOT)) {
            case "true", "yes", "on", "y", "t", "1" -> true;
            case "false", "no", "off", "n", "f", "0" -> false;
            default -> throw new Mismatch("true or false");
        };
    }

    private static ValueType ofEnum(Class<?> type) {
        var constants = new LinkedHashMap<String, Object>();
        for (Object constant : type.getEnumConstants()) constants.put(textOf(constant, ""), constant);
        String name = "one of " + String.join(", ", constants.keySet());
        return scalar(name, type.getEnumConstants()[0], text -> {
            String typed = text.strip().toLowerCase(Locale.ROOT).replace('-', '_');
            Object constant = constants.get(typed);
            if (constant != null) return constant;
            String suggestion = Suggestions.didYouMean(typed, constants.keySet());
            throw new Mismatch(suggestion.isEmpty() ? name : name + "." + suggestion);
        });
    }

    private static ValueType listOf(ValueType element) {
        String name = element.sample instanceof Enum ? "list, each " + element.name : "list of " + element.name + "s";
        return new ValueType(name, List.of(), (key, value) -> {
            Collection<?> items = value instanceof Collection<?> given ? given : ListParser.split(textOf(value, name));
            var list = new ArrayList<Object>();
            for (Object item : items) {
                if (item == null) throw new Mismatch("a list without empty items");
                list.add(element.read(key + "[" + list.size() + "]", item));
            }
            return List.copyOf(list);
        });
    }

    private static String echo(Object value) {
        // Redact first, as a secret that is cut in half would not be recognised.
        String text = Redactor.redact(value.toString());
        if (text.isBlank()) return '"' + text + '"';
        return text.length() <= LONGEST_ECHO ? text : text.substring(0, LONGEST_ECHO) + "...";
    }
}
