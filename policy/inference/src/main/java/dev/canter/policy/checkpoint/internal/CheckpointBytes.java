package dev.canter.policy.checkpoint.internal;

import dev.canter.policy.checkpoint.Checkpoint;
import dev.canter.policy.checkpoint.Tensor;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;

/** Encodes a checkpoint as a message between the ranks of one run. It is never stored, so it has no version. */
public final class CheckpointBytes {
    private CheckpointBytes() {}

    public static byte[] encode(Checkpoint checkpoint) {
        var bytes = new ByteArrayOutputStream();
        try (var out = new DataOutputStream(bytes)) {
            writeText(out, checkpoint.source());
            out.writeInt(checkpoint.metadata().size());
            for (var entry : checkpoint.metadata().entrySet()) {
                writeText(out, entry.getKey());
                writeText(out, entry.getValue());
            }
            out.writeInt(checkpoint.tensors().size());
            for (var entry : checkpoint.tensors().entrySet()) {
                writeText(out, entry.getKey());
                writeTensor(out, entry.getValue());
            }
        } catch (IOException impossible) {
            throw new UncheckedIOException(impossible);
        }
        return bytes.toByteArray();
    }

    public static Checkpoint decode(byte[] bytes) {
        ByteBuffer in = ByteBuffer.wrap(bytes);
        Checkpoint checkpoint = new Checkpoint(readText(in));
        for (int left = in.getInt(); left > 0; left--) checkpoint.put(readText(in), readText(in));
        for (int left = in.getInt(); left > 0; left--) checkpoint.put(readText(in), readTensor(in));
        return checkpoint;
    }

    private static void writeTensor(DataOutputStream out, Tensor tensor) throws IOException {
        writeText(out, tensor.type().name());
        out.writeInt(tensor.shape().size());
        for (int size : tensor.shape()) out.writeInt(size);
        writeBytes(out, tensor.bytes());
    }

    private static Tensor readTensor(ByteBuffer in) {
        Tensor.Type type = Tensor.Type.valueOf(readText(in));
        List<Integer> shape = new ArrayList<>();
        for (int left = in.getInt(); left > 0; left--) shape.add(in.getInt());
        return Tensor.ofBytes(type, shape, readBytes(in));
    }

    private static void writeText(DataOutputStream out, String text) throws IOException {
        writeBytes(out, text.getBytes(StandardCharsets.UTF_8));
    }

    private static String readText(ByteBuffer in) {
        return new String(readBytes(in), StandardCharsets.UTF_8);
    }

    private static void writeBytes(DataOutputStream out, byte[] bytes) throws IOException {
        out.writeInt(bytes.length);
        out.write(bytes);
    }

    private static byte[] readBytes(ByteBuffer in) {
        byte[] bytes = new byte[in.getInt()];
        in.get(bytes);
        return bytes;
    }
}
