package dev.canter.policy.checkpoint;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;

/**
 * Reads and writes the safetensors layout: the length of a JSON header as 8 little-endian bytes, the header, then the
 * tensors' bytes. Each size in a header is checked against the file's length before anything is allocated for it.
 */
final class Safetensors {
    private static final String METADATA = "__metadata__";

    /** The same limit as in the reference implementation of the format. */
    private static final long MAX_HEADER_BYTES = 100_000_000;

    private static final ObjectMapper JSON = new ObjectMapper().enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);

    private Safetensors() {}

    static void write(Map<String, Tensor> tensors, Map<String, String> metadata, OutputStream out) throws IOException {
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
        int padded = (json.length + 7) / 8 * 8;
        ByteBuffer start = ByteBuffer.allocate(8 + padded)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putLong(padded)
                .put(json);
        while (start.hasRemaining()) start.put((byte) ' ');
        out.write(start.array());
        for (var entry : ordered) out.write(entry.getValue().buffer().array());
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
            long unreadBytes = in.size() - 8 - headerBytes;
            for (var entry : parse(readFully(in, 8, (int) headerBytes)).properties()) {
                if (entry.getKey().equals(METADATA)) {
                    entry.getValue()
                            .properties()
                            .forEach(item -> checkpoint.put(
                                    item.getKey(), item.getValue().asText()));
                } else {
                    byte[] data = readData(in, 8 + headerBytes, unreadBytes, entry.getKey(), entry.getValue());
                    unreadBytes -= data.length;
                    checkpoint.put(entry.getKey(), decode(entry.getKey(), entry.getValue(), data));
                }
            }
            if (unreadBytes != 0) {
                throw new DamagedFileException("it has " + unreadBytes + " bytes that belong to no tensor");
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

    private static byte[] readData(FileChannel in, long base, long unreadBytes, String name, JsonNode node)
            throws IOException {
        long from = node.path("data_offsets").path(0).asLong(-1);
        long to = node.path("data_offsets").path(1).asLong(-1);
        if (from < 0
                || to < from
                || to > in.size() - base
                || to - from > Math.min(unreadBytes, Integer.MAX_VALUE - 8)) {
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
                case "F16", "BF16" -> Tensor.of(shape, toFloats(data, type.equals("BF16")));
                default -> new Tensor(Tensor.Type.valueOf(type), shape, data);
            };
        } catch (IllegalArgumentException | ArithmeticException e) {
            throw new DamagedFileException("its tensor " + name + " has a type or shape that cannot be read: " + node);
        }
    }

    /** Converts 16-bit floats. A bfloat16 is simply the upper half of a float. */
    private static float[] toFloats(byte[] data, boolean bfloat) {
        var halves = ByteBuffer.wrap(data).order(ByteOrder.LITTLE_ENDIAN).asShortBuffer();
        float[] values = new float[halves.remaining()];
        for (int i = 0; i < values.length; i++) {
            values[i] = bfloat ? Float.intBitsToFloat(halves.get(i) << 16) : float16ToFloat(halves.get(i));
        }
        return values;
    }

    /** {@code Float.float16ToFloat}, which Java 17 lacks: a sign bit, 5 bits of exponent and 10 of fraction. */
    private static float float16ToFloat(short bits) {
        int exponent = (bits >> 10) & 0x1f;
        int fraction = bits & 0x3ff;
        float magnitude = switch (exponent) {
            case 0 -> Math.scalb((float) fraction, -24);
            case 0x1f -> fraction == 0 ? Float.POSITIVE_INFINITY : Float.NaN;
            default -> Math.scalb((float) (fraction | 0x400), exponent - 25);
        };
        return bits < 0 ? -magnitude : magnitude;
    }

    private static byte[] readFully(FileChannel in, long position, int length) throws IOException {
        ByteBuffer bytes = ByteBuffer.allocate(length);
        while (bytes.hasRemaining()) {
            if (in.read(bytes, position + bytes.position()) < 0) throw new DamagedFileException("it is cut short");
        }
        return bytes.array();
    }
}
