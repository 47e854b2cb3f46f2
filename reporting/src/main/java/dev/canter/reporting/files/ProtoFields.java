package dev.canter.reporting.files;

import com.google.protobuf.ByteString;
import com.google.protobuf.CodedOutputStream;
import com.google.protobuf.WireFormat;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;

/**
 * Encodes protocol buffer fields by their numbers, which spares generated classes for TensorBoard's and W&amp;B's
 * schemas. An encoded message is the concatenation of its fields, so a single field is also a message.
 */
public final class ProtoFields {
    /** Most fields are a short name or a number. */
    private static final int BUFFER_BYTES = 64;

    private ProtoFields() {}

    public static ByteString varint(int number, long value) {
        return encode(out -> out.writeInt64(number, value));
    }

    static ByteString float32(int number, float value) {
        return encode(out -> out.writeFloat(number, value));
    }

    static ByteString float64(int number, double value) {
        return encode(out -> out.writeDouble(number, value));
    }

    public static ByteString string(int number, String value) {
        return encode(out -> out.writeString(number, value));
    }

    /** A field that holds a nested message with these fields, or raw bytes. */
    public static ByteString message(int number, ByteString... fields) {
        return message(number, List.of(fields));
    }

    public static ByteString message(int number, List<ByteString> fields) {
        return encode(out -> {
            out.writeTag(number, WireFormat.WIRETYPE_LENGTH_DELIMITED);
            out.writeUInt32NoTag(fields.stream().mapToInt(ByteString::size).sum());
            for (ByteString field : fields) out.writeRawBytes(field);
        });
    }

    /** {@code UnknownFieldSet} does the same, but compiling it costs the JIT 0.4 s that a short run needs. */
    private static ByteString encode(FieldWriter field) {
        ByteString.Output bytes = ByteString.newOutput(BUFFER_BYTES);
        CodedOutputStream out = CodedOutputStream.newInstance(bytes, BUFFER_BYTES);
        try {
            field.writeTo(out);
            out.flush();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteString();
    }

    private interface FieldWriter {
        void writeTo(CodedOutputStream out) throws IOException;
    }
}
