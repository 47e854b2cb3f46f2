package dev.canter.env.guard;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.FloatBuffer;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * An array in NumPy's {@code .npy} format, version 1.0, with only the types that dumps use.
 *
 * @param type NumPy's name for the element type, such as {@code <f4} for little-endian float32
 */
record NpyArray(String type, List<Integer> shape, ByteBuffer data) {
    private static final byte[] MAGIC = {(byte) 0x93, 'N', 'U', 'M', 'P', 'Y', 1, 0};
    private static final int PREAMBLE = MAGIC.length + Short.BYTES;
    private static final int ALIGNMENT = 64;
    private static final Charset UTF_32 = Charset.forName("UTF-32LE");
    private static final Pattern HEADER = Pattern.compile("\\{'descr': '(<[fi][48]|\\|[ub]1|<U[1-9]\\d{0,6})',"
            + " 'fortran_order': False, 'shape': \\(((?:\\d{1,9},? ?){0,4})\\), \\}\\s*");

    static NpyArray of(long[] values) {
        NpyArray array = allocate("<i8", values.length);
        array.data.asLongBuffer().put(values);
        return array;
    }

    static NpyArray of(double[] values) {
        NpyArray array = allocate("<f8", values.length);
        array.data.asDoubleBuffer().put(values);
        return array;
    }

    static NpyArray of(byte[] values) {
        return new NpyArray("|u1", List.of(values.length), ByteBuffer.wrap(values));
    }

    static NpyArray of(Collection<String> texts) {
        int width = Math.max(1, texts.stream().mapToInt(String::length).max().orElse(0));
        NpyArray array = allocate("<U" + width, texts.size());
        int at = 0;
        for (String text : texts) array.data.put(Integer.BYTES * width * at++, text.getBytes(UTF_32));
        return array;
    }

    /** Copies some rows of each [rows, width] table, into an array of [tables, selected rows, width]. */
    static NpyArray ofRows(List<float[]> tables, int[] rows, int width) {
        NpyArray array = allocate("<f4", tables.size() * rows.length * width);
        FloatBuffer out = array.data.asFloatBuffer();
        for (float[] table : tables) {
            for (int row : rows) out.put(table, row * width, width);
        }
        return array.shaped(tables.size(), rows.length, width);
    }

    private static NpyArray allocate(String type, int count) {
        ByteBuffer data = ByteBuffer.allocate(Math.multiplyExact(count, bytesOf(type)));
        return new NpyArray(type, List.of(count), data.order(ByteOrder.LITTLE_ENDIAN));
    }

    private static int bytesOf(String type) {
        return Integer.parseInt(type.substring(2)) * (type.charAt(1) == 'U' ? Integer.BYTES : 1);
    }

    NpyArray shaped(int... sizes) {
        return new NpyArray(type, Arrays.stream(sizes).boxed().toList(), data);
    }

    byte[] encode() {
        String sizes =
                shape.stream().map(String::valueOf).collect(Collectors.joining(", ")) + (shape.size() == 1 ? "," : "");
        String header = "{'descr': '" + type + "', 'fortran_order': False, 'shape': (" + sizes + "), }";
        header += " ".repeat(Math.floorMod(-(PREAMBLE + header.length() + 1), ALIGNMENT)) + "\n";
        return ByteBuffer.allocate(PREAMBLE + header.length() + data.capacity())
                .order(ByteOrder.LITTLE_ENDIAN)
                .put(MAGIC)
                .putShort((short) header.length())
                .put(header.getBytes(StandardCharsets.US_ASCII))
                .put(data.duplicate())
                .array();
    }

    /** Throws {@link IllegalArgumentException} for bad bytes, with a message that follows the array's name. */
    static NpyArray decode(byte[] bytes) {
        if (bytes.length < PREAMBLE || !Arrays.equals(bytes, 0, MAGIC.length, MAGIC, 0, MAGIC.length)) {
            throw new IllegalArgumentException("is not a NumPy array of format 1.0");
        }
        ByteBuffer in = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
        int start = Math.min(bytes.length, PREAMBLE + Short.toUnsignedInt(in.getShort(MAGIC.length)));
        Matcher header = HEADER.matcher(new String(bytes, PREAMBLE, start - PREAMBLE, StandardCharsets.ISO_8859_1));
        if (!header.matches()) throw new IllegalArgumentException("has a type or layout that no dump uses");
        List<Integer> shape = Pattern.compile("\\d+")
                .matcher(header.group(2))
                .results()
                .map(size -> Integer.valueOf(size.group()))
                .toList();
        double declared = shape.stream().mapToDouble(size -> size).reduce(bytesOf(header.group(1)), (a, b) -> a * b);
        if (declared != bytes.length - start) {
            throw new IllegalArgumentException("has " + (bytes.length - start) + " bytes, which do not make " + shape);
        }
        return new NpyArray(
                header.group(1), shape, in.slice(start, bytes.length - start).order(ByteOrder.LITTLE_ENDIAN));
    }

    /** One element of an array of strings. */
    String text(int index) {
        int size = bytesOf(type);
        String padded = UTF_32.decode(data.slice(index * size, size)).toString();
        int end = padded.indexOf(0);
        return end < 0 ? padded : padded.substring(0, end);
    }
}
