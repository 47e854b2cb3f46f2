package dev.canter.policy.checkpoint;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;

/**
 * The safetensors layout: the length of a JSON header as 8 little-endian bytes, the header, then the tensors' bytes.
 * Sizes in a header are believed only after they are checked against the file.
 */
final class Safetensors {
    private static final String METADATA = "__metadata__";

    /** The limit of the format's own readers. */
    private static final long MAX_HEADER_BYTES = 100_000_000;

    private static final ObjectMapper JSON = new ObjectMapper().enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);

    private Safetensors() {}

    static void write(Map<String, Tensor> tensors, Map<String, String> metadata, FileChannel out) throws IOException {
        ObjectNode header = JSON.createObjectNode();
        metadata.forEach(header.putObject(METADATA)::put);
        // Wide types first, so that every tensor is aligned for readers that map the file.
        var ordered = tensors.entrySet().stream()
                .sorted(Comparator.comparingInt(entry -> -entry.getValue().type().bytes))
                .toList();
        long offset = 0;
        for (var entry : ordered) {
            Tensor tensor = entry.getValue();
            ObjectNode node =
                    header.putObject(entry.getKey()).put("dtype", tensor.type().name());
            tensor.shape().forEach(node.putArray("shape")::add);
            node.putArray("data_offsets")
                    .add(offset)
                    .add(offset + tensor.buffer().capacity());
            offset += tensor.buffer().capacity();
        }
        byte[] json = JSON.writeValueAsBytes(header);
        int padded = Math.ceilDiv(json.length, 8) * 8;
        ByteBuffer start = ByteBuffer.allocate(8 + padded)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putLong(padded)
                .put(json);
        while (start.hasRemaining()) start.put((byte) ' ');
        writeFully(out, start.flip());
        for (var entry : ordered) writeFully(out, entry.getValue().buffer());
    }

    private static void writeFully(FileChannel out, ByteBuffer bytes) throws IOException {
        while (bytes.hasRemaining()) out.write(bytes);
    }

    static Checkpoint read(Path file) throws IOException {
        try (FileChannel in = FileChannel.open(file)) {
            long headerBytes = ByteBuffer.wrap(readFully(in, 0, 8))
                    .order(ByteOrder.LITTLE_ENDIAN)
                    .getLong();
            if (headerBytes < 2 || headerBytes > Math.min(MAX_HEADER_BYTES, in.size() - 8)) {
                throw new DamagedFileException("it is cut short, or is not a safetensors file");
            }
            Checkpoint checkpoint = new Checkpoint(file.toString());
            long unclaimed = in.size() - 8 - headerBytes;
            for (var entry : parse(readFully(in, 8, (int) headerBytes)).properties()) {
                if (entry.getKey().equals(METADATA)) {
                    entry.getValue()
                            .properties()
                            .forEach(item -> checkpoint.put(
                                    item.getKey(), item.getValue().asText()));
                } else {
                    byte[] data = readData(in, 8 + headerBytes, unclaimed, entry.getKey(), entry.getValue());
                    unclaimed -= data.length;
                    checkpoint.put(entry.getKey(), decode(entry.getKey(), entry.getValue(), data));
                }
            }
            if (unclaimed != 0) {
                throw new DamagedFileException("it has " + unclaimed + " bytes that belong to no tensor");
            }
            return checkpoint;
        }
    }

    private static JsonNode parse(byte[] header) throws DamagedFileException {
        try {
            return JSON.readTree(header);
        } catch (IOException e) {
            throw new DamagedFileException("its header is not JSON");
        }
    }

    private static byte[] readData(FileChannel in, long base, long unclaimed, String name, JsonNode node)
            throws IOException {
        long from = node.path("data_offsets").path(0).asLong(-1);
        long to = node.path("data_offsets").path(1).asLong(-1);
        if (from < 0 || to < from || to > in.size() - base || to - from > Math.min(unclaimed, Integer.MAX_VALUE - 8)) {
            throw new DamagedFileException("it is cut short at tensor " + name);
        }
        return readFully(in, base + from, (int) (to - from));
    }

    private static Tensor decode(String name, JsonNode node, byte[] data) throws DamagedFileException {
        List<Integer> shape =
                node.path("shape").valueStream().map(JsonNode::asInt).toList();
        String type = node.path("dtype").asText();
        try {
            return switch (type) {
                case "F16", "BF16" -> Tensor.of(shape, widen(data, type.equals("BF16")));
                default -> new Tensor(Tensor.Type.valueOf(type), shape, data);
            };
        } catch (IllegalArgumentException | ArithmeticException e) {
            throw new DamagedFileException("its tensor " + name + " has a type or shape that cannot be read: " + node);
        }
    }

    /** A bfloat16 is the upper half of a float. */
    private static float[] widen(byte[] data, boolean bfloat) {
        var halves = ByteBuffer.wrap(data).order(ByteOrder.LITTLE_ENDIAN).asShortBuffer();
        float[] values = new float[halves.remaining()];
        for (int i = 0; i < values.length; i++) {
            values[i] = bfloat ? Float.intBitsToFloat(halves.get(i) << 16) : Float.float16ToFloat(halves.get(i));
        }
        return values;
    }

    private static byte[] readFully(FileChannel in, long position, int length) throws IOException {
        ByteBuffer bytes = ByteBuffer.allocate(length);
        while (bytes.hasRemaining()) {
            if (in.read(bytes, position + bytes.position()) < 0) throw new DamagedFileException("it is cut short");
        }
        return bytes.array();
    }
}
