package dev.canter.reporting.files;

import com.google.protobuf.CodedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;

/** A protocol buffer message under construction. */
public final class Proto {
    /** Most messages are a tag and a number. */
    private static final int BUFFER_BYTES = 64;

    private final ByteArrayOutputStream bytes = new ByteArrayOutputStream(BUFFER_BYTES);
    private final CodedOutputStream fields = CodedOutputStream.newInstance(bytes, BUFFER_BYTES);

    private interface Field {
        void write() throws IOException;
    }

    public Proto number(int field, long value) {
        return add(() -> fields.writeInt64(field, value));
    }

    public Proto flag(int field) {
        return number(field, 1);
    }

    Proto float32(int field, float value) {
        return add(() -> fields.writeFloat(field, value));
    }

    Proto float64(int field, double value) {
        return add(() -> fields.writeDouble(field, value));
    }

    Proto bytes(int field, byte[] value) {
        return add(() -> fields.writeByteArray(field, value));
    }

    public Proto text(int field, String value) {
        return bytes(field, value.getBytes(StandardCharsets.UTF_8));
    }

    public Proto message(int field, Proto value) {
        return bytes(field, value.toBytes());
    }

    public byte[] toBytes() {
        return bytes.toByteArray();
    }

    private Proto add(Field field) {
        try {
            field.write();
            fields.flush();
            return this;
        } catch (IOException impossible) {
            throw new UncheckedIOException(impossible);
        }
    }
}
