package dev.canter.policy.onnx;

import com.google.protobuf.ByteString;
import com.google.protobuf.CodedOutputStream;
import com.google.protobuf.UnsafeByteOperations;
import com.google.protobuf.WireFormat;
import java.io.IOException;
import java.io.UncheckedIOException;

/** A protocol buffer message, written field by field. Nested messages and data are shared and not copied. */
final class Message {
    private interface Field {
        void writeTo(CodedOutputStream out) throws IOException;
    }

    /** Enough for a tag and any number. */
    private static final int FIELD_BYTES = 16;

    private ByteString bytes = ByteString.EMPTY;

    Message integer(int field, long value) {
        return append(out -> out.writeInt64(field, value));
    }

    Message real(int field, float value) {
        return append(out -> out.writeFloat(field, value));
    }

    Message text(int field, String value) {
        return delimited(field, ByteString.copyFromUtf8(value));
    }

    /** Takes the array over. */
    Message data(int field, byte[] value) {
        return delimited(field, UnsafeByteOperations.unsafeWrap(value));
    }

    Message message(int field, Message value) {
        return delimited(field, value.bytes);
    }

    byte[] toBytes() {
        return bytes.toByteArray();
    }

    private Message delimited(int field, ByteString value) {
        append(out -> {
            out.writeTag(field, WireFormat.WIRETYPE_LENGTH_DELIMITED);
            out.writeUInt32NoTag(value.size());
        });
        bytes = bytes.concat(value);
        return this;
    }

    private Message append(Field field) {
        byte[] buffer = new byte[FIELD_BYTES];
        CodedOutputStream out = CodedOutputStream.newInstance(buffer);
        try {
            field.writeTo(out);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        bytes = bytes.concat(ByteString.copyFrom(buffer, 0, out.getTotalBytesWritten()));
        return this;
    }
}
