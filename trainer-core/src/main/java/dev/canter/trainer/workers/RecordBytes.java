package dev.canter.trainer.workers;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Turns the records of {@link WorkerMessages} into bytes and back. Each value is a letter for its kind, a length, and
 * its items or its text. No library does this, for the sake of a worker's start: loading Jackson makes that 70% slower,
 * and Java's serialization 15%.
 */
final class RecordBytes {
    private RecordBytes() {}

    static byte[] encode(Record record) {
        var bytes = new ByteArrayOutputStream();
        try {
            write(record, new DataOutputStream(bytes));
        } catch (IOException | ReflectiveOperationException e) {
            throw new IllegalStateException("cannot encode " + record.getClass(), e);
        }
        return bytes.toByteArray();
    }

    static <R extends Record> R decode(byte[] bytes, Class<R> type) {
        try {
            Object components = read(new DataInputStream(new ByteArrayInputStream(bytes)));
            return type.cast(Objects.requireNonNull(restore(components, type)));
        } catch (IOException | ReflectiveOperationException e) {
            throw new IllegalStateException("cannot decode " + type, e);
        }
    }

    /** A record is written as the list of its components, and an enum constant as its name. */
    private static void write(@Nullable Object value, DataOutputStream out)
            throws IOException, ReflectiveOperationException {
        if (value instanceof Record) {
            RecordComponent[] components = value.getClass().getRecordComponents();
            writeHeader('L', components.length, out);
            for (RecordComponent component : components) {
                write(component.getAccessor().invoke(value), out);
            }
        } else if (value instanceof List<?> items) {
            writeHeader('L', items.size(), out);
            for (Object item : items) write(item, out);
        } else if (value instanceof Map<?, ?> map) {
            writeHeader('M', map.size(), out);
            for (var entry : map.entrySet()) {
                write(entry.getKey(), out);
                write(entry.getValue(), out);
            }
        } else if (value instanceof Number other && kindOf(other) == 'S') {
            // Diagnostics may hold any class of number.
            write(other.doubleValue() == other.longValue() ? (Object) other.longValue() : other.doubleValue(), out);
        } else {
            String text = value instanceof Enum<?> constant ? constant.name() : String.valueOf(value);
            byte[] bytes = value instanceof byte[] given ? given : text.getBytes(UTF_8);
            writeHeader(kindOf(value), bytes.length, out);
            out.write(bytes);
        }
    }

    private static char kindOf(@Nullable Object value) {
        if (value == null) return '0';
        if (value instanceof byte[]) return 'B';
        if (value instanceof Boolean) return 'Z';
        if (value instanceof Integer) return 'I';
        if (value instanceof Long) return 'J';
        if (value instanceof Float) return 'F';
        return value instanceof Double ? 'D' : 'S';
    }

    private static void writeHeader(char kind, int length, DataOutputStream out) throws IOException {
        out.writeByte(kind);
        out.writeInt(length);
    }

    private static @Nullable Object read(DataInputStream in) throws IOException {
        byte kind = in.readByte();
        int length = in.readInt();
        if (kind == 'L') {
            var items = new ArrayList<@Nullable Object>();
            for (int i = 0; i < length; i++) items.add(read(in));
            return items;
        }
        if (kind == 'M') {
            var map = new LinkedHashMap<@Nullable Object, @Nullable Object>();
            for (int i = 0; i < length; i++) map.put(read(in), read(in));
            return map;
        }
        if (kind == 'B') return in.readNBytes(length);
        String text = new String(in.readNBytes(length), UTF_8);
        return switch (kind) {
            case 'Z' -> Boolean.valueOf(text);
            case 'I' -> Integer.valueOf(text);
            case 'J' -> Long.valueOf(text);
            case 'F' -> Float.valueOf(text);
            case 'D' -> Double.valueOf(text);
            case 'S' -> text;
            default -> null;
        };
    }

    /** Gives what {@link #read} returned its declared type. The values in a map stay as they are. */
    private static @Nullable Object restore(@Nullable Object value, Type declared) throws ReflectiveOperationException {
        if (declared instanceof Class<?> type && type.isEnum()) {
            return type.getField((String) value).get(null);
        }
        if (!(value instanceof List<?> items)) return value;
        var restored = new ArrayList<@Nullable Object>();
        if (declared instanceof ParameterizedType list) {
            for (Object item : items) restored.add(restore(item, list.getActualTypeArguments()[0]));
            return restored;
        }
        RecordComponent[] components = ((Class<?>) declared).getRecordComponents();
        Class<?>[] types = new Class<?>[components.length];
        for (int i = 0; i < components.length; i++) {
            types[i] = components[i].getType();
            restored.add(restore(items.get(i), components[i].getGenericType()));
        }
        return ((Class<?>) declared).getDeclaredConstructor(types).newInstance(restored.toArray());
    }
}
