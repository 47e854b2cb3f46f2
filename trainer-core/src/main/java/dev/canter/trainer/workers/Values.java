package dev.canter.trainer.workers;

import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The bytes of plain values. Whatever is of another type travels as its text. */
final class Values {
    private Values() {}

    static byte[] encode(Object value) {
        var bytes = new ByteArrayOutputStream();
        try {
            write(value, new DataOutputStream(bytes));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    static Object decode(byte[] bytes) {
        return Objects.requireNonNull(read(ByteBuffer.wrap(bytes)));
    }

    // A switch on types would add to the start-up time of every worker.
    private static void write(@Nullable Object value, DataOutputStream out) throws IOException {
        if (value == null) {
            out.writeByte('N');
        } else if (value instanceof Boolean flag) {
            tagged('Z', out).writeBoolean(flag);
        } else if (value instanceof Integer number) {
            tagged('I', out).writeInt(number);
        } else if (value instanceof Long number) {
            tagged('J', out).writeLong(number);
        } else if (value instanceof Float number) {
            tagged('F', out).writeFloat(number);
        } else if (value instanceof Double number) {
            tagged('D', out).writeDouble(number);
        } else if (value instanceof byte[] bytes) {
            tagged('B', out).writeInt(bytes.length);
            out.write(bytes);
        } else if (value instanceof Collection<?> items) {
            tagged('L', out).writeInt(items.size());
            for (Object item : items) write(item, out);
        } else if (value instanceof Map<?, ?> map) {
            tagged('M', out).writeInt(map.size());
            for (Map.Entry<?, ?> entry : map.entrySet()) {
                write(String.valueOf(entry.getKey()), out);
                write(entry.getValue(), out);
            }
        } else {
            String text = value instanceof Enum<?> constant ? constant.name() : String.valueOf(value);
            write(text.getBytes(StandardCharsets.UTF_8), tagged('T', out));
        }
    }

    private static DataOutputStream tagged(char tag, DataOutputStream out) throws IOException {
        out.writeByte(tag);
        return out;
    }

    private static @Nullable Object read(ByteBuffer in) {
        return switch (in.get()) {
            case 'N' -> null;
            case 'Z' -> in.get() != 0;
            case 'I' -> in.getInt();
            case 'J' -> in.getLong();
            case 'F' -> in.getFloat();
            case 'D' -> in.getDouble();
            case 'T' -> new String((byte[]) Objects.requireNonNull(read(in)), StandardCharsets.UTF_8);
            case 'B' -> {
                byte[] bytes = new byte[in.getInt()];
                in.get(bytes);
                yield bytes;
            }
            case 'L' -> {
                List<@Nullable Object> items = new ArrayList<>();
                for (int left = in.getInt(); left > 0; left--) items.add(read(in));
                yield items;
            }
            case 'M' -> {
                Map<@Nullable Object, @Nullable Object> map = new LinkedHashMap<>();
                for (int left = in.getInt(); left > 0; left--) map.put(read(in), read(in));
                yield map;
            }
            default -> throw new IllegalArgumentException("a message is damaged at byte " + in.position());
        };
    }
}
