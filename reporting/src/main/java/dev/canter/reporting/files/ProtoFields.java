package dev.canter.reporting.files;

import com.google.protobuf.ByteString;
import com.google.protobuf.UnknownFieldSet;
import com.google.protobuf.UnknownFieldSet.Field;
import java.util.List;

/**
 * Encodes protocol buffer fields by their numbers, which spares generated classes for TensorBoard's and W&amp;B's
 * schemas. An encoded message is the concatenation of its fields, so a single field is also a message.
 */
public final class ProtoFields {
    private ProtoFields() {}

    public static ByteString varint(int number, long value) {
        return encode(number, Field.newBuilder().addVarint(value));
    }

    static ByteString float32(int number, float value) {
        return encode(number, Field.newBuilder().addFixed32(Float.floatToRawIntBits(value)));
    }

    static ByteString float64(int number, double value) {
        return encode(number, Field.newBuilder().addFixed64(Double.doubleToRawLongBits(value)));
    }

    public static ByteString string(int number, String value) {
        return message(number, ByteString.copyFromUtf8(value));
    }

    /** A field that holds a nested message with these fields, or raw bytes. */
    public static ByteString message(int number, ByteString... fields) {
        return message(number, List.of(fields));
    }

    public static ByteString message(int number, List<ByteString> fields) {
        return encode(number, Field.newBuilder().addLengthDelimited(ByteString.copyFrom(fields)));
    }

    private static ByteString encode(int number, Field.Builder field) {
        return UnknownFieldSet.newBuilder()
                .addField(number, field.build())
                .build()
                .toByteString();
    }
}
